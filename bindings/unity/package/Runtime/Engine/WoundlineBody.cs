#nullable enable
using System;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>A creature in a <see cref="WoundlineWorld"/>. Its feet follow this object's x and y, and it is despawned with it.</summary>
    [DefaultExecutionOrder(99)]
    public sealed class WoundlineBody : MonoBehaviour
    {
        [SerializeField, Tooltip("The world that it lives in.")]
        private WoundlineWorld? world;

        [SerializeField, Tooltip("human, action or classic.")]
        private string preset = "human";

        private Bodies? bodies;
        private BodyId id;
        private Vec2 feet;

        [NonSerialized]
        private int spawnedInSession;

        /// <summary>Raised for each of its world's events that is about this body, or about a part that came from it.</summary>
        public event WorldEventListener? Happened;

        /// <summary>Raised when it stops being able to act, by death too. The event's source is the one that is most to blame.</summary>
        public event WorldEventListener? Downed;

        /// <summary>For calls on its world's bodies. It is spawned when this is first needed, or else at its first <c>Update</c>.</summary>
        public BodyId Id => IsSpawned ? id : Spawn(world != null ? world : throw new InvalidOperationException("give this body a world, or call Spawn"), preset);

        /// <summary>Its state now.</summary>
        public Vitals Vitals => Pool.Vitals(Id);

        /// <summary>In degrees: 0 is towards +x, 90 towards the viewer and 180 towards -x.</summary>
        public float Facing
        {
            get => Pool.Facing(Id);
            set => Pool.PoseBody(Id, transform.position.ToVec2(), facing: value);
        }

        /// <summary>How it holds itself.</summary>
        public Posture Posture
        {
            get => Pool.Posture(Id);
            set => Pool.PoseBody(Id, transform.position.ToVec2(), posture: value);
        }

        private bool IsSpawned => bodies != null && spawnedInSession == PlaySession.Number;

        private Bodies Pool
        {
            get
            {
                _ = Id;
                return bodies!;
            }
        }

        /// <summary>Spawns it now, in place of what the inspector gives. Events hand the name and tag back.</summary>
        public BodyId Spawn(WoundlineWorld world, string preset = "human", string? name = null, ulong tag = 0)
        {
            if (IsSpawned)
            {
                throw new InvalidOperationException("this body has already been spawned");
            }

            feet = transform.position.ToVec2();
            id = world.World.Bodies.Spawn(preset, feet, name, tag);
            (this.world, this.preset, bodies, spawnedInSession) = (world, preset, world.World.Bodies, PlaySession.Number);
            world.Happened += Hear;
            return id;
        }

        /// <summary>Lands a blow on the part or organ of this name, such as "torso". See <see cref="Bodies.Strike"/>.</summary>
        public Track Strike(string part, Blow blow, Aim aim = default, Attack attack = default) => Pool.Strike(Pool.FindPart(Id, part), blow, aim, attack);

        private void Hear(in WorldEvent happened)
        {
            if (happened.Body == id)
            {
                Happened?.Invoke(in happened);
                if (happened.Kind == EventKind.Downed)
                {
                    Downed?.Invoke(in happened);
                }
            }
        }

        private void Update()
        {
            Vec2 now = transform.position.ToVec2();

            // Skipping a move of zero keeps it out of replays.
            if (!Pool.IsDisposed && (now.X != feet.X || now.Y != feet.Y))
            {
                Pool.Move(id, feet = now);
            }
        }

        private void OnDestroy()
        {
            (Happened, Downed) = (null, null);
            if (bodies == null || bodies.IsDisposed)
            {
                return;
            }

            world!.Happened -= Hear;
            try
            {
                bodies.Despawn(id);
            }
            catch (WoundlineException error) when (error.Status == Status.StaleId)
            {
                // The game or a command has despawned it already.
            }
        }
    }
}
