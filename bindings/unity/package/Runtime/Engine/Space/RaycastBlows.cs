#nullable enable
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>Turns the hits of Unity's own physics into blows.</summary>
    public static class RaycastBlows
    {
        /// <summary>How far behind the collider a part is looked for, in metres.</summary>
        private const float Depth = 1;

        /// <summary>
        /// Lands a blow on the <see cref="WoundlineBody"/> that a ray has hit, in a 3D world, and returns null if the collider belongs to none.
        /// It strikes the first part in the ray's line, or else the nearest, so the collider need not match the body.
        /// </summary>
        public static Track? Strike(this in RaycastHit hit, Vector3 direction, Blow blow, Attack attack = default)
        {
            WoundlineBody? body = hit.collider != null ? hit.collider.GetComponentInParent<WoundlineBody>() : null;
            if (body == null)
            {
                return null;
            }

            (World world, Vector3 way) = (body.World, direction.normalized);
            ShapeHit met = world.CastShapes3d(Geometry3d.Sphere((hit.point - way * 0.05f).ToVec3(), 0), (way * Depth).ToVec3());
            PartId part = met.Hit && met.Body == body.Id ? met.Part : Nearest(world.Bodies, body.Id, hit.point);
            return world.Bodies.StrikeAt3d(part, blow, hit.point.ToVec3(), way.ToVec3(), attack);
        }

        private static PartId Nearest(Bodies bodies, BodyId body, Vector3 point)
        {
            (PartId Part, float Distance) nearest = (default, float.PositiveInfinity);
            foreach (Part part in bodies.Parts(body))
            {
                Geometry3d solid = part.Geometry3d;
                if (solid.Kind == Geometry3dKind.SweptEllipsoid && (part.Flags & PartFlags.Organ) == 0)
                {
                    (Vector3 offset, Vector3 half) = (point - solid.A.ToVector3(), solid.Rotation.ToQuaternion() * solid.B.ToVector3());
                    float along = System.Math.Clamp(Vector3.Dot(offset, half) / (half.sqrMagnitude + 1e-9f), -1, 1);
                    float distance = (offset - half * along).magnitude - (solid.Radii.X + solid.Radii.Z) / 2;
                    nearest = distance < nearest.Distance ? (part.Id, distance) : nearest;
                }
            }

            return nearest.Part;
        }
    }
}
