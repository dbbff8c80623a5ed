#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    public sealed unsafe partial class Bodies
    {
        /// <summary>Moves, turns and poses a whole body, with its hit shapes and its anatomy. It needs a world.</summary>
        /// <param name="body">The body.</param>
        /// <param name="feet">Where its feet are.</param>
        /// <param name="facing">In degrees: 0 is towards +x, 90 towards the viewer and 180 towards -x. Null keeps it.</param>
        /// <param name="posture">Null keeps it.</param>
        /// <param name="parts">The parts that an animation places. The others are as the posture has them.</param>
        public void PoseBody(BodyId body, Vec2 feet, float? facing = null, Posture? posture = null, ReadOnlySpan<PartPose> parts = default)
        {
            fixed (PartPose* first = &MemoryMarshal.GetReference(parts))
            {
                var pose = new WlPose { size = (uint)sizeof(WlPose), flags = Kept(facing, posture), feet = feet.Raw, facing = facing ?? 0, posture = (uint)(posture ?? default) };
                pose.parts = (WlPartPose*)first;
                pose.part_count = (nuint)parts.Length;
                Check(Native.wl_bodies_pose_body(Pointer, (ulong)body, &pose));
            }
        }

        /// <summary>The way that a body faces, in degrees. It needs a world, which may be a client's.</summary>
        public float Facing(BodyId body)
        {
            float degrees;
            Check(Native.wl_bodies_facing(Pointer, (ulong)body, &degrees));
            return degrees;
        }

        /// <summary>The posture that a body was last given. It needs a world, which may be a client's.</summary>
        public Posture Posture(BodyId body)
        {
            uint posture;
            Check(Native.wl_bodies_posture(Pointer, (ulong)body, &posture));
            return (Posture)posture;
        }

        /// <summary>Puts the middle of a loose part at a point, and throws it. It needs a world, and without ballistics the part stays there.</summary>
        public void PlacePart(PartId part, Vec2 point, Vec2 velocity = default) => Check(Native.wl_bodies_place_part(Pointer, (ulong)part, point.Raw, velocity.Raw));
    }
}
