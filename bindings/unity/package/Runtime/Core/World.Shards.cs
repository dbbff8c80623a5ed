#nullable enable
using System;
using System.Collections.Generic;

namespace Woundline
{
    public sealed unsafe partial class World
    {
        private ShardInfo[]? shardDetails;

        /// <summary>Throws the game's own shards, as one burst in this order. It allocates.</summary>
        public AddedShards AddShards(IReadOnlyList<ShardDef> shards, Attack attack = default)
        {
            using var pins = new Pins();
            var raw = new WlShardDef[shards.Count];
            for (int index = 0; index < raw.Length; index++)
            {
                raw[index] = Describe(shards[index], pins);
            }

            var added = new WlAddedShards { size = (uint)sizeof(WlAddedShards) };
            fixed (WlShardDef* first = raw)
            {
                Check(Native.wl_world_add_shards(Pointer, first, (nuint)raw.Length, attack.Raw, &added));
            }

            return new AddedShards(added);
        }

        /// <summary>All that is known of every shard, in no particular order. To draw them, use <see cref="Shards"/>.</summary>
        public Span<ShardInfo> ShardDetails()
        {
            WlArray array;
            Check(Native.wl_world_shard_details(Pointer, &array));
            return View(array, ref shardDetails);
        }

        /// <summary>Removes every particle, as after a rewind.</summary>
        public void ClearParticles() => Check(Native.wl_world_clear_particles(Pointer));

        private WlShardDef Describe(ShardDef shard, Pins pins)
        {
            WlShardDef raw = shard.Figures;
            raw.weight_class = pins.Text(Text(shard.WeightClass));
            raw.material = pins.Text(Text(shard.Material));
            return raw;
        }
    }

    /// <summary>One shard that the game throws itself.</summary>
    public readonly struct ShardDef
    {
        internal readonly WlShardDef Figures;
        internal readonly string WeightClass;
        internal readonly string? Material;

        /// <summary>Of a weight class such as "medium". Unless they are given, it is of metal, and has its class's heat and damage.</summary>
        public ShardDef(string weightClass, Vec2 position, Vec2 velocity, string? material = null, float? heat = null, float damageShare = 1)
        {
            (WeightClass, Material) = (weightClass, material);
            ShardFlags flags = ShardFlags.OwnDamage | (heat == null ? ShardFlags.None : ShardFlags.OwnHeat);
            Figures = new WlShardDef { position = position.Raw, velocity = velocity.Raw, flags = (uint)flags, heat = heat ?? 0, damage_share = damageShare };
        }
    }

    /// <summary>The shards that one call added.</summary>
    public readonly struct AddedShards
    {
        internal readonly WlAddedShards Raw;

        internal AddedShards(WlAddedShards raw) => Raw = raw;

        /// <summary>Their number, as in the source of each of their events.</summary>
        public uint Burst => Raw.burst;

        /// <summary>How many took off.</summary>
        public int Shards => (int)Raw.shards;

        /// <summary>How many more did not, because the pool was full of flying shards.</summary>
        public int Refused => (int)Raw.refused;
    }

    /// <summary>One shard, for the rules of a game.</summary>
    public readonly struct ShardInfo
    {
        internal readonly WlShardInfo Raw;

        internal ShardInfo(WlShardInfo raw) => Raw = raw;

        /// <summary>Its id, as in <see cref="Woundline.Source.Shard"/>.</summary>
        public ulong Id => Raw.id;

        /// <summary>What threw it, and who.</summary>
        public Source Source => new Source(Raw.source);

        /// <summary>What it is doing.</summary>
        public ShardState State => Raw.state;

        /// <summary>Where it is.</summary>
        public Vec2 Position => new Vec2(Raw.position);

        /// <summary>Zero at rest.</summary>
        public Vec2 Velocity => new Vec2(Raw.velocity);

        /// <summary>From 0 to 1.</summary>
        public float Heat => Raw.heat;

        /// <summary>Its diameter before it began to shrink.</summary>
        public float Size => Raw.size;

        /// <summary>1, until it fades at the end of its life. Below 1 it is harmless.</summary>
        public float Opacity => Raw.opacity;

        /// <summary>Such as "medium".</summary>
        public Name WeightClass => new Name(Raw.weight_class);

        /// <summary>Such as "metal".</summary>
        public Name Material => new Name(Raw.material);

        /// <summary>As <see cref="Position"/>, in a 3D world.</summary>
        public Vec3 Position3d => new Vec3(Raw.position, Raw.position_z);

        /// <summary>As <see cref="Velocity"/>, in a 3D world.</summary>
        public Vec3 Velocity3d => new Vec3(Raw.velocity, Raw.velocity_z);

        /// <summary>A fragment's own mass, or that of a shard's class.</summary>
        public float MassG => Raw.mass_g;
    }
}
