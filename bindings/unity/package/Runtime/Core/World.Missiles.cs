#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class World
    {
        private Projectile[]? projectiles;
        private Thrown[]? thrown;
        private Tracer[]? tracers;
        private Name[]? cartridges;

        /// <summary>The wind that projectiles feel, in metres a second. Particles have their own.</summary>
        public Vec2 AirVelocity
        {
            get
            {
                WlVec2 velocity;
                Check(Native.wl_world_air_velocity(Pointer, &velocity));
                return new Vec2(velocity);
            }

            set => Check(Native.wl_world_set_air_velocity(Pointer, value.Raw));
        }

        /// <summary>
        /// Fires one shot of a cartridge such as "rifle_762", or of a weapon that has one. On the way out it passes through the shooter's
        /// body, or else a group of shapes. A speed of 0 and a null spread, in degrees, keep the cartridge's. On a client's world it only
        /// shows the flash early.
        /// </summary>
        public Fired Fire(string cartridge, Vec2 origin, Vec2 direction, Attack attack = default, BodyId shooter = default, ulong skipGroup = 0, float speedMps = 0, float? spread = null)
        {
            var fired = new WlFired { size = (uint)sizeof(WlFired) };
            fixed (byte* text = Text(cartridge))
            {
                WlProjectileDef shot = Describe(text, attack, shooter, skipGroup, speedMps, spread);
                (shot.origin, shot.direction) = (origin.Raw, direction.Raw);
                Check(Native.wl_world_fire(Pointer, &shot, &fired));
            }

            return new Fired(fired);
        }

        /// <summary>Throws an explosive from the settings, such as "dynamite", and returns the number that its explosion will have.</summary>
        public uint Throw(string kind, Vec2 origin, Launch launch, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None)
        {
            fixed (byte* text = Text(kind ?? throw new ArgumentNullException(nameof(kind))))
            {
                return Throw(Describe(new WlExplosion { kind = text }, origin, attack, flags), launch.Raw);
            }
        }

        /// <summary>As <c>Throw</c>, for an explosive whose fan is to point another way than it is thrown.</summary>
        public uint ThrowAimed(string kind, Vec2 origin, Vec2 aim, Launch launch, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None)
        {
            fixed (byte* text = Text(kind ?? throw new ArgumentNullException(nameof(kind))))
            {
                WlExplosion explosion = Describe(new WlExplosion { kind = text }, origin, attack, flags);
                WlThrow how = launch.Raw;
                how.size = (uint)sizeof(WlThrow);
                uint burst;
                Check(Native.wl_world_throw_aimed(Pointer, &explosion, aim.Raw, &how, &burst));
                return burst;
            }
        }

        /// <summary>Throws a custom explosive, and returns the number that its explosion will have.</summary>
        public uint Throw(float range, float tileDamage, Vec2 origin, Launch launch, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None) =>
            Throw(Describe(new WlExplosion { range = range, tile_damage = tileDamage }, origin, attack, flags), launch.Raw);

        /// <summary>The projectiles in flight, oldest first.</summary>
        public Span<Projectile> Projectiles()
        {
            WlArray array;
            Check(Native.wl_world_projectiles(Pointer, &array));
            return View(array, ref projectiles);
        }

        /// <summary>The thrown things that have yet to go off, oldest first.</summary>
        public Span<Thrown> Thrown()
        {
            WlArray array;
            Check(Native.wl_world_thrown(Pointer, &array));
            return View(array, ref thrown);
        }

        /// <summary>The stretches that rays and projectiles flew in the time that the last <see cref="TakeEvents"/> covered.</summary>
        public Span<Tracer> Tracers()
        {
            WlArray array;
            Check(Native.wl_world_tracers(Pointer, &array));
            return View(array, ref tracers);
        }

        /// <summary>The names of the settings' cartridges.</summary>
        public Span<Name> Cartridges()
        {
            WlArray array;
            Check(Native.wl_world_cartridges(Pointer, &array));
            return View(array, ref cartridges);
        }

        /// <summary>The cartridge of a weapon such as "rifle", or the empty name for one that can only shoot rays.</summary>
        public Name CartridgeOf(string weapon)
        {
            WlName name;
            fixed (byte* text = Text(weapon))
            {
                Check(Native.wl_world_cartridge_of(Pointer, text, &name));
            }

            return new Name(name);
        }

        private static WlProjectileDef Describe(byte* cartridge, Attack attack, BodyId shooter, ulong skipGroup, float speedMps, float? spread)
        {
            var shot = new WlProjectileDef { size = (uint)sizeof(WlProjectileDef), cartridge = cartridge, attack = attack.Raw };
            (shot.shooter, shot.skip_group, shot.speed_mps, shot.spread) = ((ulong)shooter, skipGroup, speedMps, spread ?? 0);
            shot.flags = (uint)(spread == 0 ? ProjectileFlags.NoSpread : ProjectileFlags.None);
            return shot;
        }

        private uint Throw(WlExplosion explosion, WlThrow how)
        {
            uint burst;
            how.size = (uint)sizeof(WlThrow);
            Check(Native.wl_world_throw(Pointer, &explosion, &how, &burst));
            return burst;
        }
    }
}
