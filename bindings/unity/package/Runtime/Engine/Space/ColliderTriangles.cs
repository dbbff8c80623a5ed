#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>The surfaces of colliders, in Unity's world space.</summary>
    internal static class ColliderTriangles
    {
        private const int Around = 12, Rings = 8, MostTerrainCells = 512;

        private static readonly int[] BoxTriangles = { 0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5 };

        internal static (Vector3[] Points, int[] Triangles) Of(Collider collider) => collider switch
        {
            BoxCollider box => Box(box),
            SphereCollider ball => Ball(ball),
            CapsuleCollider capsule => Capsule(capsule),
            MeshCollider mesh => Faces(mesh),
            TerrainCollider terrain => Heights(terrain),
            _ => throw new NotSupportedException($"a {collider.GetType().Name} has no triangles"),
        };

        private static (Vector3[], int[]) Box(BoxCollider box)
        {
            var points = new Vector3[8];
            for (int corner = 0; corner < points.Length; corner++)
            {
                var side = new Vector3((corner & 1) - 0.5f, (corner >> 1 & 1) - 0.5f, (corner >> 2) - 0.5f);
                points[corner] = box.transform.TransformPoint(box.center + Vector3.Scale(side, box.size));
            }

            return (points, BoxTriangles);
        }

        // Unity keeps round colliders round, by taking the largest scale across them.
        private static (Vector3[], int[]) Ball(SphereCollider ball) =>
            Round(ball.transform, ball.center, 1, ball.radius * Math.Max(Scale(ball, 0), Math.Max(Scale(ball, 1), Scale(ball, 2))), 0);

        private static (Vector3[], int[]) Capsule(CapsuleCollider capsule)
        {
            int axis = capsule.direction;
            float radius = capsule.radius * Math.Max(Scale(capsule, axis + 1), Scale(capsule, axis + 2));
            return Round(capsule.transform, capsule.center, axis, radius, Math.Max(capsule.height * Scale(capsule, axis) / 2 - radius, 0));
        }

        private static float Scale(Collider collider, int axis) => Math.Abs(collider.transform.lossyScale[axis % 3]);

        private static (Vector3[], int[]) Round(Transform place, Vector3 centre, int axis, float radius, float half) => Grid(Around + 1, Rings + 2, (column, row) =>
        {
            bool isUpper = row > Rings / 2;
            float turn = 2 * MathF.PI * (column % Around) / Around, rise = MathF.PI * ((isUpper ? row - 1 : row) - Rings / 2) / Rings;
            Vector3 offset = default;
            offset[axis] = MathF.Sin(rise) * radius + (isUpper ? half : -half);
            (offset[(axis + 1) % 3], offset[(axis + 2) % 3]) = (MathF.Cos(turn) * MathF.Cos(rise) * radius, MathF.Sin(turn) * MathF.Cos(rise) * radius);
            return place.TransformPoint(centre) + place.rotation * offset;
        });

        private static (Vector3[], int[]) Faces(MeshCollider collider)
        {
            Mesh mesh = collider.sharedMesh;
            return mesh != null && mesh.isReadable
                ? (Array.ConvertAll(mesh.vertices, point => collider.transform.TransformPoint(point)), mesh.triangles)
                : throw new NotSupportedException("it needs a mesh that was imported with Read/Write on");
        }

        /// <summary>A terrain ignores its object's rotation and scale.</summary>
        private static (Vector3[], int[]) Heights(TerrainCollider terrain)
        {
            TerrainData data = terrain.terrainData != null ? terrain.terrainData : throw new NotSupportedException("it has no terrain data");
            int cells = data.heightmapResolution - 1, step = Math.Max(cells / MostTerrainCells, 1);
            (float[,] heights, Vector3 origin, Vector3 size) = (data.GetHeights(0, 0, cells + 1, cells + 1), terrain.transform.position, data.size);
            return Grid(cells / step + 1, cells / step + 1, (x, z) => origin + Vector3.Scale(new Vector3((float)x * step / cells, heights[z * step, x * step], (float)z * step / cells), size));
        }

        private static (Vector3[], int[]) Grid(int columns, int rows, Func<int, int, Vector3> pointAt)
        {
            var (points, triangles) = (new Vector3[columns * rows], new List<int>());
            for (int index = 0; index < points.Length; index++)
            {
                points[index] = pointAt(index % columns, index / columns);
                if (index % columns > 0 && index >= columns)
                {
                    triangles.AddRange(new[] { index, index - 1, index - columns - 1, index, index - columns - 1, index - columns });
                }
            }

            return (points, triangles.ToArray());
        }
    }
}
