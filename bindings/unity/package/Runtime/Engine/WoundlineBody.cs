#nullable enable
using System;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>A creature in a <see cref="WoundlineWorld"/>. Its feet follow this object, as in 3D its facing does, and it is despawned with it.</summary>
    [DefaultExecutionOrder(99)]
    public sealed class WoundlineBody : MonoBehaviour
    {
        [SerializeField, Tooltip("The world that it lives in.")]
        private WoundlineWorld? world;

        [SerializeField, Tooltip("human, action or classic.")]
        private string preset = "human";

        private Bodies? bodies;
        private BodyId id;
        private bool is3d;
        private (Vector3 Feet, float Facing) followed;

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

        /// <summary>In degrees: 0 is towards +x, 90 towards the viewer, or Unity's -z, and 180 towards -x. In 3D it follows the object when that turns.</summary>
        public float Facing
        {
            get => Pool.Facing(Id);
            set => Pose(value, null);
        }

        /// <summary>How it holds itself.</summary>
        public Posture Posture
        {
            get => Pool.Posture(Id);
            set => Pose(null, value);
        }

        /// <summary>Poses it each frame, in place of following the object alone.</summary>
        internal Action? Animate { get; set; }

        internal World World
        {
            get
            {
                _ = Id;
                return world!.World;
            }
        }

        private bool IsSpawned => bodies != null && spawnedInSession == PlaySession.Number;

        private (Vector3 Feet, float Facing) Place => is3d ? (transform.position, transform.forward.ToFacing()) : (new Vector3(transform.position.x, transform.position.y, 0), 0);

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

            is3d = world.World.Info.Is3d;
            followed = Place;
            id = is3d ? world.World.Bodies.Spawn3d(preset, followed.Feet.ToVec3(), name, tag) : world.World.Bodies.Spawn(preset, followed.Feet.ToVec2(), name, tag);
            (this.world, this.preset, bodies, spawnedInSession) = (world, preset, world.World.Bodies, PlaySession.Number);
            world.Happened += Hear;
            if (is3d)
            {
                Pose(followed.Facing, null);
            }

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

        private void Pose(float? facing, Posture? posture)
        {
            BodyId body = Id;
            if (is3d)
            {
                Pool.PoseBody3d(body, transform.position.ToVec3(), facing, posture);
            }
            else
            {
                Pool.PoseBody(body, transform.position.ToVec2(), facing, posture);
            }
        }

        private void Update()
        {
            if (Pool.IsDisposed)
            {
                return;
            }

            var (was, now) = (followed, followed = Place);
            if (Animate != null)
            {
                Animate();
            }
            else if (now.Facing != was.Facing)
            {
                Pose(now.Facing, null);
            }
            else if (now.Feet.Equals(was.Feet))
            {
                // Skipping a move of zero keeps it out of replays.
            }
            else if (is3d)
            {
                Pool.Move3d(id, now.Feet.ToVec3());
            }
            else
            {
                Pool.Move(id, now.Feet.ToVec2());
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
