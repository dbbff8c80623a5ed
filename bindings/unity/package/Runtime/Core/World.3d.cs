#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Woundline
{
    // The 3D twins of the calls that take or give points.
    public sealed unsafe partial class World
    {
        private readonly Particle3d[]?[] particles3d = new Particle3d[3][];
        private Shard3d[]? shards3d;
        private Tracer3d[]? tracers3d;

        /// <summary>As <c>AirVelocity</c>, in a 3D world.</summary>
        public Vec3 AirVelocity3d
        {
            get
            {
                WlVec3 velocity;
                Check(Native.wl_world_air_velocity_3d(Pointer, &velocity));
                return new Vec3(velocity);
            }

            set => Check(Native.wl_world_set_air_velocity_3d(Pointer, value.Raw));
        }

        /// <summary>As <c>SetWind</c>, in a 3D world.</summary>
        public void SetWind3d(Vec3 wind) => Check(Native.wl_world_set_wind_3d(Pointer, wind.Raw));

        /// <summary>As <c>Explode</c>, in a 3D world. An explosive with a fan points it along the aim, or else towards +x.</summary>
        public void Explode3d(string kind, Vec3 origin, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None, Vec3 aim = default)
        {
            fixed (byte* text = Text(kind ?? throw new ArgumentNullException(nameof(kind))))
            {
                WlExplosion explosion = Describe(new WlExplosion { kind = text }, default, attack, flags);
                Check(Native.wl_world_explode_3d(Pointer, &explosion, origin.Raw, aim.Raw));
            }
        }

        /// <summary>Sets off a custom explosion in a 3D world.</summary>
        public void Explode3d(float range, float tileDamage, Vec3 origin, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None)
        {
            WlExplosion explosion = Describe(new WlExplosion { range = range, tile_damage = tileDamage }, default, attack, flags);
            Check(Native.wl_world_explode_3d(Pointer, &explosion, origin.Raw, default));
        }

        /// <summary>As <c>Throw</c>, in a 3D world. An explosive with a fan points it along the aim, or else the way that it is thrown.</summary>
        public uint Throw3d(string kind, Vec3 origin, Launch3d launch, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None, Vec3 aim = default)
        {
            fixed (byte* text = Text(kind ?? throw new ArgumentNullException(nameof(kind))))
            {
                return Throw3d(Describe(new WlExplosion { kind = text }, default, attack, flags), origin, aim, launch);
            }
        }

        /// <summary>Throws a custom explosive in a 3D world.</summary>
        public uint Throw3d(float range, float tileDamage, Vec3 origin, Launch3d launch, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None) =>
            Throw3d(Describe(new WlExplosion { range = range, tile_damage = tileDamage }, default, attack, flags), origin, default, launch);

        /// <summary>As <c>Fire</c>, in a 3D world.</summary>
        public Fired Fire3d(string cartridge, Vec3 origin, Vec3 direction, Attack attack = default, BodyId shooter = default, ulong skipGroup = 0, float speedMps = 0, float? spread = null)
        {
            var fired = new WlFired { size = (uint)sizeof(WlFired) };
            fixed (byte* text = Text(cartridge))
            {
                WlProjectileDef shot = Describe(text, attack, shooter, skipGroup, speedMps, spread);
                Check(Native.wl_world_fire_3d(Pointer, &shot, origin.Raw, direction.Raw, &fired));
            }

            return new Fired(fired);
        }

        /// <summary>As <c>Shoot</c>, in a 3D world. A null range keeps the setting <c>shots.range</c>.</summary>
        public void Shoot3d(Weapon weapon, Vec3 origin, Vec3 direction, Attack attack = default, BodyId shooter = default, ulong skipGroup = 0, ShotFlags flags = ShotFlags.None, float? range = null)
        {
            fixed (byte* text = Text(weapon.Preset))
            {
                WlShot shot = Describe(weapon, text, default, default, attack, range == 0 ? flags | ShotFlags.NoRange : flags);
                (shot.shooter, shot.skip_group, shot.range) = ((ulong)shooter, skipGroup, range ?? 0);
                Check(Native.wl_world_shoot_3d(Pointer, &shot, origin.Raw, direction.Raw));
            }
        }

        /// <summary>As <c>MuzzleBlast</c>, in a 3D world.</summary>
        public void MuzzleBlast3d(Weapon weapon, Vec3 origin, Vec3 direction)
        {
            fixed (byte* text = Text(weapon.Preset))
            {
                WlShot shot = Describe(weapon, text, default, default, default, ShotFlags.None);
                Check(Native.wl_world_muzzle_blast_3d(Pointer, &shot, origin.Raw, direction.Raw));
            }
        }

        /// <summary>As <c>Impact</c>, in a 3D world.</summary>
        public void Impact3d(Weapon weapon, Vec3 point, Vec3 normal, Vec3 direction, Attack attack = default, ShotFlags flags = ShotFlags.None)
        {
            fixed (byte* text = Text(weapon.Preset))
            {
                WlShot shot = Describe(weapon, text, default, default, attack, flags);
                Check(Native.wl_world_impact_3d(Pointer, &shot, point.Raw, direction.Raw, normal.Raw));
            }
        }

        /// <summary>As <c>Scatter</c>, in a 3D world.</summary>
        public void Scatter3d(Vec3 origin, int count, float speed, string? material = null, Attack attack = default)
        {
            fixed (byte* text = Text(material))
            {
                Check(Native.wl_world_scatter_3d(Pointer, origin.Raw, (uint)count, speed, text, attack.Raw));
            }
        }

        /// <summary>As <c>AddShards</c>, in a 3D world. It allocates.</summary>
        public AddedShards AddShards3d(IReadOnlyList<ShardDef3d> shards, Attack attack = default)
        {
            using var pins = new Pins();
            var raw = new WlShardDef3d[shards.Count];
            for (int index = 0; index < raw.Length; index++)
            {
                ShardDef3d shard = shards[index];
                raw[index] = new WlShardDef3d { def = Describe(shard.Def, pins), position_z = shard.PositionZ, velocity_z = shard.VelocityZ };
            }

            var added = new WlAddedShards { size = (uint)sizeof(WlAddedShards) };
            fixed (WlShardDef3d* first = raw)
            {
                Check(Native.wl_world_add_shards_3d(Pointer, first, (nuint)raw.Length, attack.Raw, &added));
            }

            return new AddedShards(added);
        }

        /// <summary>As <c>PlayEffect</c>, in a 3D world.</summary>
        public void PlayEffect3d(string effect, Vec3 point, Vec3 direction = default)
        {
            fixed (byte* text = Text(effect))
            {
                Check(Native.wl_world_play_effect_3d(Pointer, text, point.Raw, direction.Raw));
            }
        }

        /// <summary>As <c>AddShape</c>, in a 3D world. With a material it is cover.</summary>
        public ShapeId AddShape3d(Geometry3d geometry, string? material = null, ulong tag = 0, ulong group = 0, uint mask = 0, ShapeFlags flags = ShapeFlags.None)
        {
            ulong shape;
            fixed (byte* text = Text(material))
            {
                WlShapeDef def = Describe(default, text, tag, group, mask, flags);
                Check(Native.wl_world_add_shape_3d(Pointer, &def, geometry.Raw, &shape));
            }

            return (ShapeId)shape;
        }

        /// <summary>As <c>RedefineShape</c>, in a 3D world.</summary>
        public void RedefineShape3d(ShapeId shape, Geometry3d geometry, string? material = null, ulong tag = 0, ulong group = 0, uint mask = 0, ShapeFlags flags = ShapeFlags.None)
        {
            fixed (byte* text = Text(material))
            {
                WlShapeDef def = Describe(default, text, tag, group, mask, flags);
                Check(Native.wl_world_redefine_shape_3d(Pointer, (ulong)shape, &def, geometry.Raw));
            }
        }

        /// <summary>As <c>MoveShape</c>, in a 3D world.</summary>
        public void MoveShape3d(ShapeId shape, Geometry3d geometry) => Check(Native.wl_world_move_shape_3d(Pointer, (ulong)shape, geometry.Raw));

        /// <summary>As <c>CastShapes</c>, in a 3D world. Only a sphere or a capsule can be swept, and a sphere with a radius of 0 makes a ray.</summary>
        public ShapeHit CastShapes3d(Geometry3d geometry, Vec3 offset, BodyId attacker = default, ulong skipGroup = 0, uint mask = uint.MaxValue)
        {
            var sweep = new WlSweep { size = (uint)sizeof(WlSweep), spares = ~mask, attacker = (ulong)attacker, skip_group = skipGroup };
            var hit = new WlShapeHit { size = (uint)sizeof(WlShapeHit) };
            Check(Native.wl_world_cast_shapes_3d(Pointer, &sweep, geometry.Raw, offset.Raw, &hit));
            return new ShapeHit(hit);
        }

        /// <summary>As <c>LoadBody</c>, in a 3D world.</summary>
        public BodyId LoadBody3d(ReadOnlySpan<byte> file, Vec3 feet)
        {
            ulong body;
            fixed (byte* bytes = &MemoryMarshal.GetReference(file))
            {
                Check(Native.wl_world_load_body_3d(Pointer, bytes, (nuint)file.Length, feet.Raw, &body));
            }

            return (BodyId)body;
        }

        /// <summary>As <c>Shards</c>, in a 3D world.</summary>
        public Span<Shard3d> Shards3d()
        {
            WlArray array;
            Check(Native.wl_world_shards_3d(Pointer, &array));
            return View(array, ref shards3d);
        }

        /// <summary>As <c>Particles</c>, in a 3D world.</summary>
        public Span<Particle3d> Particles3d(ParticlePool pool)
        {
            WlArray array;
            Check(Native.wl_world_particles_3d(Pointer, (uint)pool, &array));
            return View(array, ref particles3d[(int)pool]);
        }

        /// <summary>As <c>Tracers</c>, in a 3D world.</summary>
        public Span<Tracer3d> Tracers3d()
        {
            WlArray array;
            Check(Native.wl_world_tracers_3d(Pointer, &array));
            return View(array, ref tracers3d);
        }

        private uint Throw3d(WlExplosion explosion, Vec3 origin, Vec3 aim, Launch3d launch)
        {
            uint burst;
            WlThrow how = launch.Options.Raw;
            how.size = (uint)sizeof(WlThrow);
            Check(Native.wl_world_throw_3d(Pointer, &explosion, origin.Raw, aim.Raw, &how, launch.Way.Raw, &burst));
            return burst;
        }
    }
}
