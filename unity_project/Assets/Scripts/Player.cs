using System;
using System.Text;
using Unity.MLAgents;
using Unity.MLAgents.SideChannels;
using UnityEngine;
using UnityEngine.Rendering;

namespace Theodore
{
    /// <summary>The scene's one component. It answers the controller's requests, and does nothing of its own accord.</summary>
    public sealed class Player : MonoBehaviour
    {
        RawBytesChannel channel;
        Wire wire;
        Agent agent;
        Stage stage;
        FisheyeCamera fisheye;

        void Start()
        {
            QualitySettings.vSyncCount = 0;
            Application.targetFrameRate = -1;
            wire = new Wire(Serve, Debug.LogException);
            channel = new RawBytesChannel(Wire.Channel);
            // The agent connects as it wakes, and that can already bring a request.
            SideChannelManager.RegisterSideChannel(channel);
            // From ML-Agents 3 on, it registers the gRPC communicator, so it comes before any other use of the Academy.
            agent = IdleAgent.Create();
            Academy.Instance.AutomaticSteppingEnabled = false;
            if (Academy.Instance.IsCommunicatorOn) return;
            Debug.LogError("No controller answers. Start this player with `theodore unity-check --unity-player PATH`.");
            agent = null;
            Application.Quit(3);
        }

        void Update()
        {
            if (agent == null) return;
            foreach (byte[] chunk in channel.GetAndClearReceivedMessages())
                if (wire.Receive(chunk) is byte[] reply)
                    channel.SendRawBytes(reply);
            // This sends the reply and waits for the next chunk. If the controller has gone, ML-Agents quits.
            agent.RequestDecision();
            Academy.Instance.EnvironmentStep();
        }

        byte[] Serve(Request request)
        {
            // Made here, so that a failure reaches the controller as a reply.
            if (SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null)
                throw new NotSupportedException("There is no graphics device. Do not pass -nographics or build for a server.");
            stage ??= new Stage();
            fisheye ??= new FisheyeCamera();
            switch (request)
            {
                case LensRequest lens: fisheye.Fit(lens); return null;
                case TableRequest table: stage.Hold(table); return null;
                case PatternRequest pattern: stage.Hold(pattern); return null;
                case MeshRequest mesh: stage.Hold(mesh); return null;
                case FrameRequest frame:
                    stage.Prepare(frame);
                    return fisheye.Film(frame.Position, frame.Axes);
                default:
                    return Encoding.UTF8.GetBytes(
                        $"Unity {Application.unityVersion}, {SystemInfo.graphicsDeviceType} on {SystemInfo.graphicsDeviceName}, " +
                        $"{(SystemInfo.supportsAsyncGPUReadback ? "asynchronous" : "blocking")} readback");
            }
        }
    }
}
