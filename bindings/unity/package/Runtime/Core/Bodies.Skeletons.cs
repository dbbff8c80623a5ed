#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>The bone that one part follows, for <see cref="Bodies.PoseSkeleton"/>.</summary>
    public readonly struct BonePose
    {
        internal readonly WlBonePose Raw;

        /// <summary>
        /// It starts at a joint, measured from the body's feet, and has turned anticlockwise by so many radians from the rest pose. With
        /// a tip to point towards, such as an arm's wrist, the part lies between the two.
        /// </summary>
        public BonePose(PartId part, Vec2 joint, float angle = 0, Vec2? towards = null) =>
            Raw = new WlBonePose { part = (ulong)part, joint = joint.Raw, angle = angle, has_tip = towards == null ? 0u : 1u, towards = (towards ?? default).Raw };
    }

    /// <summary>A <see cref="BonePose"/> of a 3D world.</summary>
    public readonly struct BonePose3d
    {
        internal readonly WlBonePose3d Raw;

        /// <summary>The rotation is from how the bone is when the skeleton rests and looks towards -z.</summary>
        public BonePose3d(PartId part, Vec3 joint, Quat rotation = default, Vec3? towards = null) =>
            Raw = new WlBonePose3d { part = (ulong)part, joint = joint.Raw, rotation = rotation.Raw, has_tip = towards == null ? 0u : 1u, towards = (towards ?? default).Raw };
    }

    public sealed unsafe partial class Bodies
    {
        /// <summary>As <see cref="PoseBody"/>, with parts that follow the bones of an animated skeleton. A part that has left the body is skipped.</summary>
        public void PoseSkeleton(BodyId body, Vec2 feet, ReadOnlySpan<BonePose> bones, float? facing = null, Posture? posture = null)
        {
            var pose = new WlPose { size = (uint)sizeof(WlPose), flags = Kept(facing, posture), feet = feet.Raw, facing = facing ?? 0, posture = (uint)(posture ?? default) };
            fixed (BonePose* first = &MemoryMarshal.GetReference(bones))
            {
                Check(Native.wl_bodies_pose_skeleton(Pointer, (ulong)body, &pose, (WlBonePose*)first, (nuint)bones.Length));
            }
        }

        /// <summary>As <see cref="PoseSkeleton"/>, in a 3D world.</summary>
        public void PoseSkeleton3d(BodyId body, Vec3 feet, ReadOnlySpan<BonePose3d> bones, float? facing = null, Posture? posture = null)
        {
            var pose = new WlPose3d { size = (uint)sizeof(WlPose3d), flags = Kept(facing, posture), feet = feet.Raw, facing = facing ?? 0, posture = (uint)(posture ?? default) };
            fixed (BonePose3d* first = &MemoryMarshal.GetReference(bones))
            {
                Check(Native.wl_bodies_pose_skeleton_3d(Pointer, (ulong)body, &pose, (WlBonePose3d*)first, (nuint)bones.Length));
            }
        }

        private static uint Kept(float? facing, Posture? posture) =>
            (uint)((facing == null ? PoseFlags.KeepFacing : PoseFlags.None) | (posture == null ? PoseFlags.KeepPosture : PoseFlags.None));
    }
}
