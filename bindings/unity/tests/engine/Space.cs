// Stand-ins for Unity's transforms, colliders and animators. Their arithmetic is real, and left-handed as Unity's is.
using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public static Vector3 zero => default;
        public float sqrMagnitude => Dot(this, this);
        public float magnitude => MathF.Sqrt(sqrMagnitude);
        public Vector3 normalized => magnitude > 1e-5f ? this * (1 / magnitude) : zero;

        public float this[int axis]
        {
            get => axis == 0 ? x : axis == 1 ? y : z;
            set => (x, y, z) = (axis == 0 ? value : x, axis == 1 ? value : y, axis == 2 ? value : z);
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 Scale(Vector3 a, Vector3 b) => new Vector3(a.x * b.x, a.y * b.y, a.z * b.z);
        public static float Dot(Vector3 a, Vector3 b) => a.x * b.x + a.y * b.y + a.z * b.z;
        public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
        public bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
        public override string ToString() => $"({x}, {y}, {z})";
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);
        private Quaternion(Vector3 axis, float w) : this(axis.x, axis.y, axis.z, w) { }
        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        private Vector3 Axis => new Vector3(x, y, z);
        public static Quaternion AngleAxis(float degrees, Vector3 axis) => new Quaternion(axis.normalized * MathF.Sin(degrees * MathF.PI / 360), MathF.Cos(degrees * MathF.PI / 360));
        public static Quaternion Inverse(Quaternion turn) => new Quaternion(turn.Axis * -1, turn.w);
        public static Quaternion operator *(Quaternion a, Quaternion b) => new Quaternion(b.Axis * a.w + a.Axis * b.w + Vector3.Cross(a.Axis, b.Axis), a.w * b.w - Vector3.Dot(a.Axis, b.Axis));
        public static Vector3 operator *(Quaternion turn, Vector3 point) => (turn * new Quaternion(point, 0) * Inverse(turn)).Axis;
    }

    public class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();
        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Vector3 localScale { get; set; } = new Vector3(1, 1, 1);
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 lossyScale => parent is null ? localScale : Vector3.Scale(parent.lossyScale, localScale);
        public Vector3 position { get => TransformPoint(Vector3.zero); set => localPosition = parent is null ? value : Quaternion.Inverse(parent.rotation) * (value - parent.position); }
        public Quaternion rotation { get => parent is null ? localRotation : parent.rotation * localRotation; set => localRotation = parent is null ? value : Quaternion.Inverse(parent.rotation) * value; }
        public Vector3 right => rotation * new Vector3(1, 0, 0);
        public Vector3 up => rotation * new Vector3(0, 1, 0);
        public Vector3 forward => rotation * new Vector3(0, 0, 1);
        public void SetParent(Transform to) => (parent = to).Children.Add(this);
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);

        public Vector3 TransformPoint(Vector3 point)
        {
            Vector3 inParent = localPosition + localRotation * Vector3.Scale(point, localScale);
            return parent is null ? inParent : parent.TransformPoint(inParent);
        }
    }

    public sealed class RequireComponent : Attribute { public RequireComponent(Type required) { } }
    public sealed class Camera : Component { public static Camera main { get; set; } }
    public class Rigidbody : Component { }
    public struct Ray { public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction); public Vector3 origin, direction; }
    public struct RaycastHit { public Collider collider { get; set; } public Vector3 point { get; set; } }

    public static class Physics
    {
        // What the next ray hits.
        public static RaycastHit Next;
        public static bool Raycast(Ray ray, out RaycastHit hitInfo) => (hitInfo = Next).collider != null;
    }

    public class Collider : Component
    {
        public bool enabled { get; set; } = true;
        public bool isTrigger { get; set; }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();
    }

    public class BoxCollider : Collider { public Vector3 center { get; set; } public Vector3 size { get; set; } = new Vector3(1, 1, 1); }
    public class SphereCollider : Collider { public Vector3 center { get; set; } public float radius { get; set; } = 0.5f; }
    public class CapsuleCollider : Collider { public Vector3 center { get; set; } public float radius { get; set; } = 0.5f; public float height { get; set; } = 2; public int direction { get; set; } = 1; }
    public class MeshCollider : Collider { public Mesh sharedMesh { get; set; } }
    public class TerrainCollider : Collider { public TerrainData terrainData { get; set; } }

    public sealed class TerrainData : Object
    {
        public float[,] Heights;
        public int heightmapResolution => Heights.GetLength(0);
        public Vector3 size { get; set; }
        public float[,] GetHeights(int xBase, int yBase, int width, int height) => Heights;
    }

    public enum HumanBodyBones { Hips = 0, LeftUpperLeg = 1, RightUpperLeg = 2, LeftFoot = 5, RightFoot = 6, Neck = 9, Head = 10, LeftUpperArm = 13, RightUpperArm = 14, LeftHand = 17, RightHand = 18, LastBone = 55 }
    public struct SkeletonBone { public string name; public Quaternion rotation; }
    public struct HumanDescription { public SkeletonBone[] skeleton; }
    public class Avatar : Object { public HumanDescription humanDescription { get; set; } }

    public class Animator : Component
    {
        public readonly Dictionary<HumanBodyBones, Transform> Bones = new Dictionary<HumanBodyBones, Transform>();
        public Avatar avatar { get; set; }
        public bool isHuman => avatar != null;
        public Transform GetBoneTransform(HumanBodyBones humanBoneId) => Bones.GetValueOrDefault(humanBoneId);
    }
}
