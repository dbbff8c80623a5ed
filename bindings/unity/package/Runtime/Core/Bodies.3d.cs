#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    // The 3D twins of the calls that take points.
    public sealed unsafe partial class Bodies
    {
        /// <summary>As <c>Spawn</c>, in a 3D world. A "human" looks towards +z.</summary>
        public BodyId Spawn3d(string preset, Vec3 feet, string? name = null, ulong tag = 0)
        {
            fixed (byte* text = Text(preset, 1))
            {
                return Spawn3d(new WlBodyDef { preset = text, tag = tag }, feet, name);
            }
        }

        /// <summary>The same for your own kind of creature. With the last two arguments, it is as <see cref="SpawnUnfinished"/>.</summary>
        public BodyId Spawn3d(Creature creature, Vec3 feet, string? name = null, ulong tag = 0, StartingParts parts = StartingParts.Whole, bool suspended = false)
        {
            var def = new WlBodyDef { creature = creature.Pointer, tag = tag, starting_parts = (uint)parts, flags = (uint)(suspended ? SpawnFlags.Suspended : SpawnFlags.None) };
            BodyId body = Spawn3d(def, feet, name);
            GC.KeepAlive(creature);
            return body;
        }

        /// <summary>As <c>SpawnPart</c>, in a 3D world.</summary>
        public PartId SpawnPart3d(Creature creature, string part, Vec3 point, string? name = null, ulong tag = 0, StartingParts parts = StartingParts.Whole)
        {
            ulong made;
            fixed (byte* text = Text(part), label = Text(name, 1))
            {
                var def = new WlBodyDef { size = (uint)sizeof(WlBodyDef), creature = creature.Pointer, name = label, tag = tag, starting_parts = (uint)parts };
                Check(Native.wl_bodies_spawn_part_3d(Pointer, &def, text, point.Raw, &made));
            }

            GC.KeepAlive(creature);
            return (PartId)made;
        }

        /// <summary>As <c>Move</c>, in a 3D world.</summary>
        public void Move3d(BodyId body, Vec3 feet) => Check(Native.wl_bodies_move_3d(Pointer, (ulong)body, feet.Raw));

        /// <summary>As <c>PoseBody</c>, in a 3D world. A facing of 0 is towards +x, and 90 towards +z.</summary>
        public void PoseBody3d(BodyId body, Vec3 feet, float? facing = null, Posture? posture = null, ReadOnlySpan<PartPose3d> parts = default)
        {
            fixed (PartPose3d* first = &MemoryMarshal.GetReference(parts))
            {
                var pose = new WlPose3d { size = (uint)sizeof(WlPose3d), flags = Kept(facing, posture), feet = feet.Raw, facing = facing ?? 0, posture = (uint)(posture ?? default) };
                pose.parts = (WlPartPose3d*)first;
                pose.part_count = (nuint)parts.Length;
                Check(Native.wl_bodies_pose_body_3d(Pointer, (ulong)body, &pose));
            }
        }

        /// <summary>As <c>PlacePart</c>, in a 3D world.</summary>
        public void PlacePart3d(PartId part, Vec3 point, Vec3 velocity = default) => Check(Native.wl_bodies_place_part_3d(Pointer, (ulong)part, point.Raw, velocity.Raw));

        /// <summary>As <c>StrikeAt</c>, in a 3D world.</summary>
        public Track StrikeAt3d(PartId part, Blow blow, Vec3 point, Vec3 direction, Attack attack = default)
        {
            var track = new WlTrack { size = (uint)sizeof(WlTrack) };
            fixed (byte* preset = Text(blow.Preset), weapon = Text(blow.WeaponName, 1))
            {
                WlBlow rawBlow = Describe(blow, preset, weapon, attack);
                Check(Native.wl_bodies_strike_at_3d(Pointer, (ulong)part, &rawBlow, point.Raw, direction.Raw, &track));
            }

            return new Track(track);
        }

        private BodyId Spawn3d(WlBodyDef def, Vec3 feet, string? name)
        {
            ulong body;
            fixed (byte* text = Text(name))
            {
                def.size = (uint)sizeof(WlBodyDef);
                def.name = text;
                Check(Native.wl_bodies_spawn_3d(Pointer, &def, feet.Raw, &body));
            }

            return (BodyId)body;
        }
    }
}
