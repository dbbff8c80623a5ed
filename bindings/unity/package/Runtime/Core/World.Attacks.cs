#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class World
    {
        private WorldEvent[]? hits;

        /// <summary>How long it keeps where every hit shape was, for lag compensation: up to 2, and by default 0.</summary>
        public double HistorySeconds
        {
            get
            {
                double seconds;
                Check(Native.wl_world_history_s(Pointer, &seconds));
                return seconds;
            }

            set => Check(Native.wl_world_set_history_s(Pointer, value));
        }

        /// <summary>
        /// Until <see cref="EndLagCompensation"/> or the next step, has shots, projectiles, casts and strikes along a line meet bodies and
        /// shapes as they were at a tick, such as a client's <see cref="Client.PoseTick"/>. Returns the nearest tick that the history holds.
        /// </summary>
        public double BeginLagCompensation(double tick)
        {
            double granted;
            Check(Native.wl_world_begin_lag_compensation(Pointer, tick, &granted));
            return granted;
        }

        /// <summary>Has attacks meet the present again.</summary>
        public void EndLagCompensation() => Check(Native.wl_world_end_lag_compensation(Pointer));

        /// <summary>Sets off an explosive from the settings, such as "mine".</summary>
        public void Explode(string kind, Vec2 origin, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None)
        {
            fixed (byte* text = Text(kind ?? throw new ArgumentNullException(nameof(kind))))
            {
                Explode(new WlExplosion { kind = text }, origin, attack, flags);
            }
        }

        /// <summary>Sets off an explosive that has a fan, such as "claymore", pointing one way.</summary>
        public void ExplodeAimed(string kind, Vec2 origin, Vec2 aim, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None)
        {
            fixed (byte* text = Text(kind ?? throw new ArgumentNullException(nameof(kind))))
            {
                WlExplosion explosion = Describe(new WlExplosion { kind = text }, origin, attack, flags);
                Check(Native.wl_world_explode_aimed(Pointer, &explosion, aim.Raw));
            }
        }

        /// <summary>Sets off a custom explosion. Its pressure and shards follow from its range and its damage to the tile at its centre.</summary>
        public void Explode(float range, float tileDamage, Vec2 origin, Attack attack = default, ExplosionFlags flags = ExplosionFlags.None) => Explode(new WlExplosion { range = range, tile_damage = tileDamage }, origin, attack, flags);

        /// <summary>Fires a ray that passes through the shooter's body, or else a group of shapes. On a client's world it only shows the flash early.</summary>
        public void Shoot(Weapon weapon, Vec2 origin, Vec2 direction, Attack attack = default, BodyId shooter = default, ulong skipGroup = 0, ShotFlags flags = ShotFlags.None) =>
            Shoot(weapon, origin, direction, attack, shooter, skipGroup, flags, 0);

        /// <summary>As <c>Shoot</c>, with a range in place of the setting <c>shots.range</c>.</summary>
        public void ShootWithin(float range, Weapon weapon, Vec2 origin, Vec2 direction, Attack attack = default, BodyId shooter = default, ulong skipGroup = 0, ShotFlags flags = ShotFlags.None) =>
            Shoot(weapon, origin, direction, attack, shooter, skipGroup, range == 0 ? flags | ShotFlags.NoRange : flags, range);

        /// <summary>Shows a shot's flash and the dust that it lifts, with no bullet.</summary>
        public void MuzzleBlast(Weapon weapon, Vec2 origin, Vec2 direction)
        {
            fixed (byte* text = Text(weapon.Preset))
            {
                WlShot shot = Describe(weapon, text, origin, direction, default, ShotFlags.None);
                Check(Native.wl_world_muzzle_blast(Pointer, &shot));
            }
        }

        /// <summary>Lands a bullet that the game traced itself.</summary>
        public void Impact(Weapon weapon, Vec2 point, Vec2 normal, Vec2 direction, Attack attack = default, ShotFlags flags = ShotFlags.None)
        {
            fixed (byte* text = Text(weapon.Preset))
            {
                WlShot shot = Describe(weapon, text, point, direction, attack, flags);
                Check(Native.wl_world_impact(Pointer, &shot, normal.Raw));
            }
        }

        /// <summary>Throws loose shards of one shard material, or of every one.</summary>
        public void Scatter(Vec2 origin, int count, float speed, string? material = null, Attack attack = default)
        {
            fixed (byte* text = Text(material))
            {
                Check(Native.wl_world_scatter(Pointer, origin.Raw, (uint)count, speed, text, attack.Raw));
            }
        }

        /// <summary>Removes every shard, projectile and thrown thing.</summary>
        public void ClearShards() => Check(Native.wl_world_clear_shards(Pointer));

        /// <summary>Plays one of the settings' particle effects, such as "sparks".</summary>
        public void PlayEffect(string effect, Vec2 point, Vec2 direction = default)
        {
            fixed (byte* text = Text(effect))
            {
                Check(Native.wl_world_play_effect(Pointer, text, point.Raw, direction.Raw));
            }
        }

        /// <summary>Returns true when a weapon, identified by your own number, starts to fire. Call it each frame.</summary>
        public bool PollWeapon(ulong weapon, bool firing)
        {
            uint fired;
            Check(Native.wl_world_poll_weapon(Pointer, weapon, firing ? 1u : 0u, &fired));
            return fired != 0;
        }

        /// <summary>Forgets a polled weapon that is gone.</summary>
        public void ForgetWeapon(ulong weapon) => Check(Native.wl_world_forget_weapon(Pointer, weapon));

        /// <summary>Adds a hit shape for one of the game's own things. Hits hand the tag back, and a mask of 0 stands for every bit.</summary>
        public ShapeId AddShape(Geometry geometry, ulong tag = 0, ulong group = 0, uint mask = 0, ShapeFlags flags = ShapeFlags.None) => AddShape(geometry, null, tag, group, mask, flags);

        /// <summary>Adds a hit shape of a material such as "plank". It slows, stops or deflects bullets, and shelters other shapes from a blast.</summary>
        public ShapeId AddCover(Geometry geometry, string material, ulong tag = 0, ulong group = 0, uint mask = 0, ShapeFlags flags = ShapeFlags.None)
        {
            fixed (byte* text = Text(material ?? throw new ArgumentNullException(nameof(material))))
            {
                return AddShape(geometry, text, tag, group, mask, flags);
            }
        }

        /// <summary>Moves or reshapes a hit shape.</summary>
        public void MoveShape(ShapeId shape, Geometry geometry) => Check(Native.wl_world_move_shape(Pointer, (ulong)shape, geometry.Raw));

        /// <summary>Changes all of one of the game's shapes but its id and armour. With a material it is cover.</summary>
        public void RedefineShape(ShapeId shape, Geometry geometry, string? material = null, ulong tag = 0, ulong group = 0, uint mask = 0, ShapeFlags flags = ShapeFlags.None)
        {
            fixed (byte* text = Text(material))
            {
                WlShapeDef def = Describe(geometry, text, tag, group, mask, flags);
                Check(Native.wl_world_redefine_shape(Pointer, (ulong)shape, &def));
            }
        }

        /// <summary>Removes a hit shape. Its id is stale from now on.</summary>
        public void RemoveShape(ShapeId shape) => Check(Native.wl_world_remove_shape(Pointer, (ulong)shape));

        /// <summary>Puts new armour, such as "vest", on a shape. Null takes it off.</summary>
        public void SetArmour(ShapeId shape, string? armour)
        {
            fixed (byte* text = Text(armour))
            {
                Check(Native.wl_world_set_armour(Pointer, (ulong)shape, text));
            }
        }

        /// <summary>
        /// The first hit shape that a moving outline meets, of those that no solid tile hides. A circle with a radius of 0 makes a
        /// ray. It passes through the attacker's own parts, or else a group of shapes, and changes nothing.
        /// </summary>
        public ShapeHit CastShapes(Geometry outline, Vec2 offset, BodyId attacker = default, ulong skipGroup = 0, uint mask = uint.MaxValue)
        {
            var sweep = new WlSweep { size = (uint)sizeof(WlSweep), geometry = outline.Raw, offset = offset.Raw, spares = ~mask, attacker = (ulong)attacker, skip_group = skipGroup };
            var hit = new WlShapeHit { size = (uint)sizeof(WlShapeHit) };
            Check(Native.wl_world_cast_shapes(Pointer, &sweep, &hit));
            return new ShapeHit(hit);
        }

        /// <summary>The hits that will land when the tick finishes, with their damage before armour.</summary>
        public Span<WorldEvent> PendingHits()
        {
            WlArray array;
            Check(Native.wl_world_pending_hits(Pointer, &array));
            return View(array, ref hits);
        }

        /// <summary>Changes the damage of a pending hit.</summary>
        public void SetHitDamage(int index, float damage) => Check(Native.wl_world_set_hit_damage(Pointer, (nuint)index, damage));

        /// <summary>Keeps a pending hit from wounding, wearing armour or raising an event.</summary>
        public void DropHit(int index) => Check(Native.wl_world_drop_hit(Pointer, (nuint)index));

        private void Explode(WlExplosion explosion, Vec2 origin, Attack attack, ExplosionFlags flags)
        {
            explosion = Describe(explosion, origin, attack, flags);
            Check(Native.wl_world_explode(Pointer, &explosion));
        }

        private void Shoot(Weapon weapon, Vec2 origin, Vec2 direction, Attack attack, BodyId shooter, ulong skipGroup, ShotFlags flags, float range)
        {
            fixed (byte* text = Text(weapon.Preset))
            {
                WlShot shot = Describe(weapon, text, origin, direction, attack, flags);
                (shot.shooter, shot.skip_group, shot.range) = ((ulong)shooter, skipGroup, range);
                Check(Native.wl_world_shoot(Pointer, &shot));
            }
        }

        private ShapeId AddShape(Geometry geometry, byte* material, ulong tag, ulong group, uint mask, ShapeFlags flags)
        {
            WlShapeDef def = Describe(geometry, material, tag, group, mask, flags);
            ulong shape;
            Check(Native.wl_world_add_shape(Pointer, &def, &shape));
            return (ShapeId)shape;
        }

        private static WlShapeDef Describe(Geometry geometry, byte* material, ulong tag, ulong group, uint mask, ShapeFlags flags) =>
            new WlShapeDef { size = (uint)sizeof(WlShapeDef), geometry = geometry.Raw, tag = tag, group = group, mask = mask, flags = (uint)flags, material = material };

        private static WlExplosion Describe(WlExplosion explosion, Vec2 origin, Attack attack, ExplosionFlags flags)
        {
            (explosion.size, explosion.origin, explosion.attack, explosion.flags) = ((uint)sizeof(WlExplosion), origin.Raw, attack.Raw, (uint)flags);
            return explosion;
        }

        private static WlShot Describe(Weapon weapon, byte* preset, Vec2 origin, Vec2 direction, Attack attack, ShotFlags flags)
        {
            var shot = new WlShot { size = (uint)sizeof(WlShot), flags = (uint)flags, weapon = weapon.Figures, origin = origin.Raw, direction = direction.Raw, attack = attack.Raw };
            shot.weapon.preset = preset;
            return shot;
        }
    }
}
