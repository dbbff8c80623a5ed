#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>Makes a world 3D, and gives it the static colliders of this object and its children as its level.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class WoundlineLevel : MonoBehaviour
    {
        private readonly Dictionary<Collider, MeshId> meshes = new Dictionary<Collider, MeshId>();

        [SerializeField, Tooltip("The world that takes the colliders.")]
        private WoundlineWorld? world;

        private World? target;

        /// <summary>Adds the colliders now, in place of those that it had. It is called in <c>Awake</c> if the inspector gives a world.</summary>
        /// <remarks>Triggers, and colliders of rigid bodies or of creatures, are left out. One that cannot be read is logged.</remarks>
        public void Build(WoundlineWorld world)
        {
            OnDestroy();
            (this.world, target) = (world, world.World);
            if (!target.Info.Is3d)
            {
                target.NewLevel();
            }

            foreach (Collider each in GetComponentsInChildren<Collider>())
            {
                if (each.enabled && !each.isTrigger && each.attachedRigidbody == null && each.GetComponentInParent<WoundlineBody>() == null)
                {
                    try
                    {
                        Add(each);
                    }
                    catch (Exception error) when (error is WoundlineException or NotSupportedException)
                    {
                        Debug.LogError($"Woundline: {each.name} is no part of the level: {error.Message}", each);
                    }
                }
            }
        }

        /// <summary>Adds one collider as it is now, or moves one that it has. It is concrete, unless a <see cref="WoundlineSurface"/> says otherwise.</summary>
        public void Add(Collider collider)
        {
            World into = target ?? throw new InvalidOperationException("give this level a world, or call Build");
            WoundlineSurface surface = collider.GetComponentInParent<WoundlineSurface>();
            string material = surface != null ? surface.Material : "concrete";
            if (material.Length == 0)
            {
                Remove(collider);
                return;
            }

            (Vector3[] points, int[] triangles) = ColliderTriangles.Of(collider);
            using var mesh = new LevelMesh(Array.ConvertAll(points, point => point.ToVec3()), triangles, material);
            MeshId added = into.AddMesh(mesh);
            Remove(collider);
            meshes.Add(collider, added);
        }

        /// <summary>Takes a collider out, as when a window breaks, and returns whether it was in.</summary>
        public bool Remove(Collider collider)
        {
            bool wasIn = meshes.Remove(collider, out MeshId mesh);
            if (wasIn && target is { IsDisposed: false } && Has(target, mesh))
            {
                target.RemoveMesh(mesh);
            }

            return wasIn;
        }

        /// <summary>The collider that an event's mesh stands for, or null.</summary>
        public Collider? ColliderOf(MeshId mesh)
        {
            foreach (KeyValuePair<Collider, MeshId> each in meshes)
            {
                if (each.Value == mesh)
                {
                    return each.Key;
                }
            }

            return null;
        }

        /// <summary>A command or a load may have replaced the level.</summary>
        private static bool Has(World world, MeshId mesh) => world.Info.Is3d && MemoryMarshal.Cast<MeshId, ulong>(world.Meshes()).IndexOf((ulong)mesh) >= 0;

        private void Awake()
        {
            if (world != null)
            {
                Build(world);
            }
        }

        private void OnDestroy() => new List<Collider>(meshes.Keys).ForEach(each => Remove(each));
    }
}
