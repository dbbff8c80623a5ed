#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class World
    {
        private WlRecord[]? records;

        /// <summary>The version of the simulation. It rises with each release whose results differ from the last one's.</summary>
        public static int SimulationVersion => (int)Native.wl_simulation_version();

        /// <summary>The version of the native library that was loaded. It rises with each release that adds to its functions.</summary>
        public static int AbiVersion => (int)Native.wl_abi_version();

        /// <summary>Every setting in force, as TOML.</summary>
        public string Settings()
        {
            byte* toml;
            Check(Native.wl_world_settings(Pointer, &toml));
            string text = Decode(toml);
            GC.KeepAlive(this);
            return text;
        }

        /// <summary>One of the lists of names in the settings.</summary>
        public Span<Name> Names(NameList list) => Bodies.Names(list);

        /// <summary>The figures of a weapon from the settings, or of the game's own.</summary>
        public WeaponInfo WeaponInfo(Weapon weapon)
        {
            var raw = new WlWeaponInfo { size = (uint)sizeof(WlWeaponInfo) };
            fixed (byte* text = Text(weapon.Preset))
            {
                WlWeapon figures = weapon.Figures;
                figures.preset = text;
                Check(Native.wl_world_weapon(Pointer, figures, &raw));
            }

            return new WeaponInfo(raw);
        }

        /// <summary>A hit shape's tag, part and armour. A client has no shapes.</summary>
        public ShapeInfo ShapeInfo(ShapeId shape)
        {
            var raw = new WlShapeInfo { size = (uint)sizeof(WlShapeInfo) };
            Check(Native.wl_world_shape(Pointer, (ulong)shape, &raw));
            return new ShapeInfo(raw);
        }

        /// <summary>Counts the particles one by one, so ask seldom.</summary>
        public ParticleCounts ParticleCounts()
        {
            var raw = new WlParticleCounts { size = (uint)sizeof(WlParticleCounts) };
            Check(Native.wl_world_particle_counts(Pointer, &raw));
            return new ParticleCounts(raw);
        }

        /// <summary>Each unread event that the console would report, as new objects. The events stay unread, so call this before <see cref="TakeEvents"/>.</summary>
        public Record[] Narrate()
        {
            WlArray array;
            Check(Native.wl_world_narrate(Pointer, &array));
            Record[] all = Array.ConvertAll(View(array, ref records).ToArray(), raw => new Record(raw));
            GC.KeepAlive(this);
            return all;
        }
    }

    /// <summary>A gun's figures.</summary>
    public readonly struct WeaponInfo
    {
        internal readonly WlWeaponInfo Raw;

        internal WeaponInfo(WlWeaponInfo raw) => Raw = raw;

        /// <summary>What its shots' damage and chips follow from.</summary>
        public float Power => Raw.power;

        /// <summary>The damage that each of its shots does to a tile.</summary>
        public float StructureDamage => Raw.structure_damage;

        /// <summary>It raises the power.</summary>
        public float Knockback => Raw.knockback;

        /// <summary>The pellets in one shot.</summary>
        public float ShotsPerFire => Raw.shots_per_fire;

        /// <summary>The factor on how far its muzzle blast lifts dust.</summary>
        public float MuzzleReach => Raw.muzzle_reach;

        /// <summary>Its name in the settings, if it is from there.</summary>
        public Name Name => new Name(Raw.name);
    }

    /// <summary>A hit shape at one moment.</summary>
    public readonly struct ShapeInfo
    {
        internal readonly WlShapeInfo Raw;

        internal ShapeInfo(WlShapeInfo raw) => Raw = raw;

        /// <summary>The damage that its armour can still absorb.</summary>
        public float ArmourDurability => Raw.armour_durability;

        /// <summary>The game's own number for it.</summary>
        public ulong Tag => Raw.tag;

        /// <summary>The part that it stands for, unless it is the game's own.</summary>
        public PartId Part => (PartId)Raw.part;

        /// <summary>The armour on it or on that part, such as "vest", or empty.</summary>
        public Name Armour => new Name(Raw.armour);
    }

    /// <summary>How full the pools of particles are.</summary>
    public readonly struct ParticleCounts
    {
        internal readonly WlParticleCounts Raw;

        internal ParticleCounts(WlParticleCounts raw) => Raw = raw;

        /// <summary>The particles in all pools, including those that have yet to start.</summary>
        public int Live => (int)Raw.live;

        /// <summary>The total that were removed early to make room for newer ones.</summary>
        public ulong Evicted => Raw.evicted;

        /// <summary>The total of effects that were skipped because too many came in one tick.</summary>
        public ulong DroppedEffects => Raw.dropped_effects;

        /// <summary>The capacity of all pools.</summary>
        public int Capacity => (int)Raw.capacity;
    }
}
