// The bytes that the controller sends and expects. theodore_gen/render/unity/protocol.py describes them.
// Nothing in this folder uses UnityEngine, so that it can be tested without an editor.

using System;
using System.IO;
using System.Text;

namespace Theodore
{
    public sealed class FieldReader
    {
        readonly byte[] data;
        int place;

        public FieldReader(byte[] data) => this.data = data;

        public bool AtEnd => place == data.Length;

        public int Int() => BitConverter.ToInt32(data, Take(4));
        public byte[] Bytes() => Items<byte>(1);
        public int[] Ints() => Items<int>(4);
        public float[] Floats() => Items<float>(4);
        public string Text() => Encoding.UTF8.GetString(Bytes());

        T[] Items<T>(int itemSize) where T : struct
        {
            int length = Int();
            int start = Take(length);
            Wire.Require(length % itemSize == 0, "an array ends within a number");
            var items = new T[length / itemSize];
            Buffer.BlockCopy(data, start, items, 0, length);
            return items;
        }

        int Take(int count)
        {
            Wire.Require(count >= 0 && count <= data.Length - place, "a field is cut short");
            place += count;
            return place - count;
        }
    }

    /// <summary>Joins chunks into requests, and answers each, if need be with its failure.</summary>
    public sealed class Wire
    {
        public const int Version = 1;
        public static readonly Guid Channel = new Guid("6f1d0c52-8a7e-4b39-9d54-7e0d02e5a1c3");
        const int HeaderLength = 12;

        readonly Func<Request, byte[]> serve;
        readonly Action<Exception> log;
        byte[] request;
        int number, filled;

        public Wire(Func<Request, byte[]> serve, Action<Exception> log) => (this.serve, this.log) = (serve, log);

        /// <summary>The reply, or null while the request lacks chunks.</summary>
        public byte[] Receive(byte[] chunk)
        {
            try
            {
                if (!Join(chunk)) return null;
                return Reply(false, serve(Request.Read(request)) ?? Array.Empty<byte>());
            }
            catch (Exception error)
            {
                log(error);
                return Reply(true, Encoding.UTF8.GetBytes($"{error.GetType().Name}: {error.Message}"));
            }
        }

        bool Join(byte[] chunk)
        {
            var header = new FieldReader(chunk);
            Require(header.Int() == Version, "it has another protocol version");
            int chunkNumber = header.Int(), length = header.Int();
            if (request == null || chunkNumber != number) (number, request, filled) = (chunkNumber, new byte[length], 0);
            Buffer.BlockCopy(chunk, HeaderLength, request, filled, chunk.Length - HeaderLength);
            filled += chunk.Length - HeaderLength;
            return filled == request.Length;
        }

        byte[] Reply(bool failed, byte[] body)
        {
            request = null;
            var reply = new byte[HeaderLength + body.Length];
            Buffer.BlockCopy(new[] { Version, number, failed ? 1 : 0 }, 0, reply, 0, HeaderLength);
            Buffer.BlockCopy(body, 0, reply, HeaderLength, body.Length);
            return reply;
        }

        public static void Require(bool condition, string complaint)
        {
            if (!condition) throw new InvalidDataException($"The request cannot be read: {complaint}.");
        }
    }
}
