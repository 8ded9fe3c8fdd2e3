using Unity.MLAgents;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.Policies;
using Unity.MLAgents.Sensors;
using UnityEngine;

namespace Theodore
{
    /// <summary>ML-Agents exchanges side channels only in a step in which some agent asks for a decision.</summary>
    public sealed class IdleAgent : Agent
    {
        public static IdleAgent Create()
        {
            var holder = new GameObject("Idle agent");
            // An agent reads its parameters the moment that it is added.
            var behaviour = holder.AddComponent<BehaviorParameters>();
            behaviour.BrainParameters.VectorObservationSize = 1;
            behaviour.BrainParameters.ActionSpec = ActionSpec.MakeContinuous(1);
            return holder.AddComponent<IdleAgent>();
        }

        public override void CollectObservations(VectorSensor sensor) => sensor.AddObservation(0f);
    }
}
