#nullable enable
using System;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>
    /// Converts between Unity's vectors and Woundline's. Unity's axes are left-handed and Woundline's are right-handed, so z is mirrored.
    /// Only this class knows that.
    /// </summary>
    public static class VectorConversions
    {
        /// <summary>The same point without its z.</summary>
        public static Vec2 ToVec2(this Vector3 vector) => new Vec2(vector.x, vector.y);

        /// <summary>The same point.</summary>
        public static Vec2 ToVec2(this Vector2 vector) => new Vec2(vector.x, vector.y);

        /// <summary>The same point.</summary>
        public static Vector2 ToVector2(this Vec2 vector) => new Vector2(vector.X, vector.Y);

        /// <summary>The same point or direction in a 3D world.</summary>
        public static Vec3 ToVec3(this Vector3 vector) => new Vec3(vector.x, vector.y, -vector.z);

        /// <summary>The reverse of <see cref="ToVec3"/>.</summary>
        public static Vector3 ToVector3(this Vec3 vector) => new Vector3(vector.X, vector.Y, -vector.Z);

        /// <summary>The same rotation in a 3D world.</summary>
        public static Quat ToQuat(this Quaternion rotation) => new Quat(-rotation.x, -rotation.y, rotation.z, rotation.w);

        /// <summary>The reverse of <see cref="ToQuat"/>.</summary>
        public static Quaternion ToQuaternion(this Quat rotation) =>
            rotation is { X: 0, Y: 0, Z: 0 } ? Quaternion.identity : new Quaternion(-rotation.X, -rotation.Y, rotation.Z, rotation.W);

        /// <summary>The facing, in degrees, of a body in a 3D world that looks this way.</summary>
        public static float ToFacing(this Vector3 forward) => MathF.Atan2(forward.ToVec3().Z, forward.x) * (180 / MathF.PI);

        /// <summary>From the local space of a character at rest, where z is forwards, to a part's frame, where z is backwards.</summary>
        public static Vec3 ToPartFrame(this Vector3 local) => local.ToVec3();

        /// <summary>The reverse of <see cref="ToPartFrame"/>.</summary>
        public static Vector3 ToLocalSpace(this Vec3 vector) => vector.ToVector3();
    }
}
