// Runs the project's Player on the chunks that come in on standard input, one a step, and writes out each recorded call.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

static class Harness
{
    public static string[] Options;
    public static readonly Queue<byte[]> Chunks = new Queue<byte[]>();

    public static void Record(string call, IEnumerable<float> numbers = null)
    {
        float[] floats = numbers?.ToArray() ?? new float[0];
        var bytes = new byte[4 * floats.Length];
        Buffer.BlockCopy(floats, 0, bytes, 0, bytes.Length);
        Console.WriteLine($"{call}\t{Convert.ToBase64String(bytes)}");
    }

    static void Main(string[] arguments)
    {
        Options = arguments;
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        var input = new BinaryReader(Console.OpenStandardInput());
        for (int count = input.ReadInt32(); count > 0; count--) Chunks.Enqueue(input.ReadBytes(input.ReadInt32()));
        var player = new Theodore.Player();
        foreach (string message in Enumerable.Repeat("Update", Chunks.Count).Prepend("Start").ToArray())
            player.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(player, null);
    }
}
