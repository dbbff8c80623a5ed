// Generated from the description of vitals and events. Do not edit it: run `WOUNDLINE_REGENERATE=1
// cargo test -p woundline-ffi --test generated`.
namespace Woundline
{
    public readonly partial struct Vitals
    {
        /// <summary>The game's own number for the body.</summary>
        public ulong Tag => Raw.tag;

        /// <summary>The blood that it holds.</summary>
        public double BloodMl => Raw.blood_ml;

        /// <summary>The blood that it has spilled.</summary>
        public double BloodLostMl => Raw.blood_lost_ml;

        /// <summary>The blood that it is losing, in mL a minute.</summary>
        public double BleedingMlPerMinute => Raw.bleeding_ml_per_min;

        /// <summary>Beats a minute of its fastest heart, or 0 without one.</summary>
        public double HeartRate => Raw.heart_rate;

        /// <summary>Mean arterial pressure, in mmHg. It needs a physiology. Zero where absent.</summary>
        public double MeanPressure => Raw.mean_pressure;

        /// <summary>Breaths a minute. It needs a physiology. Zero where absent.</summary>
        public double BreathRate => Raw.breath_rate;

        /// <summary>The blood's saturation with oxygen, as a percentage. It needs a physiology. Zero where absent.</summary>
        public double Saturation => Raw.saturation;

        /// <summary>Its pain, from 0 to 1. It is 0 without a physiology.</summary>
        public double Pain => Raw.pain;

        /// <summary>The damage on all attached parts.</summary>
        public float Damage => Raw.damage;

        /// <summary>How well it can walk, from 0 to 1, by the state of its feet and legs. It is 1 for an anatomy without feet.</summary>
        public float WalkingSpeed => Raw.walking_speed;

        /// <summary>How well it can grip, from 0 to 1, by the state of its hands and arms.</summary>
        public float Grip => Raw.grip;

        /// <summary>How well it can see, from 0 to 1, by the state of its eyes.</summary>
        public float Sight => Raw.sight;

        /// <summary>What the body died of. Zero where absent.</summary>
        public DeathCause Death => Raw.death;

        /// <summary>The body's name, which may be empty.</summary>
        public Name Name => new Name(Raw.name);

        /// <summary>The number of attached parts, organs included.</summary>
        public uint Parts => Raw.parts;

        /// <summary>The number of parts that blood vessels reach, whether or not blood flows.</summary>
        public uint Perfused => Raw.perfused;

        /// <summary>What the perfused parts need, in mmol a second.</summary>
        public double OxygenDemand => Raw.oxygen_demand;

        /// <summary>The oxygen in the blood, in mmol.</summary>
        public double OxygenMmol => Raw.oxygen_mmol;

        /// <summary>How well the oxygen in the blood covers the demand.</summary>
        public Breathing Breathing => Raw.breathing;

        /// <summary>The blood that it has regrown or been given.</summary>
        public double BloodGainedMl => Raw.blood_gained_ml;

        /// <summary>What it has to breathe.</summary>
        public AirQuality Air => Raw.air;

        /// <summary>How clearly it thinks.</summary>
        public Mind Mind => Raw.mind;

        /// <summary>The blood that its hearts pump, in mL a minute. It needs a physiology. Zero where absent.</summary>
        public double CardiacOutput => Raw.cardiac_output;

        /// <summary>The haemoglobin in its blood. It needs a physiology. Zero where absent.</summary>
        public double HaemoglobinG => Raw.haemoglobin_g;

        /// <summary>In °C. It needs a physiology. Zero where absent.</summary>
        public double CoreTemperature => Raw.core_temperature;

        /// <summary>The air that is trapped in its chest, from 0 to 1.</summary>
        public double Pneumothorax => Raw.pneumothorax;

        /// <summary>How far infection has gone, from 0 to 1.</summary>
        public double Infection => Raw.infection;

        /// <summary>How deeply drugs sedate it, from 0 to 1.</summary>
        public double Sedation => Raw.sedation;

        /// <summary>The rhythm of its heart.</summary>
        public HeartRhythm Rhythm => Raw.rhythm;

        /// <summary>The blood that lies in its chest.</summary>
        public double ChestBloodMl => Raw.chest_blood_ml;

        /// <summary>The blood that lies round its heart.</summary>
        public double PericardialBloodMl => Raw.pericardial_blood_ml;

        /// <summary>The share of its skin that is burned.</summary>
        public float Burned => Raw.burned;

        /// <summary>The plasma and saline that have left its vessels, other than by bleeding.</summary>
        public double FluidLostMl => Raw.fluid_lost_ml;

        /// <summary>One bit for each condition that it has, or had when it died. The lowest is the first in the list of conditions.</summary>
        public uint ConditionBits => Raw.condition_bits;
    }

    public readonly partial struct Signs
    {
        /// <summary>What it responds to.</summary>
        public Responsiveness Responsiveness => Raw.responsiveness;

        /// <summary>How its pulse feels.</summary>
        public PulseSign Pulse => Raw.pulse;

        /// <summary>The beats that can be counted in a minute.</summary>
        public uint PulseRate => Raw.pulse_rate;

        /// <summary>How it breathes.</summary>
        public BreathSign Breaths => Raw.breaths;

        /// <summary>The breaths that can be counted in a minute. It is 0 without a physiology.</summary>
        public uint BreathRate => Raw.breath_rate;

        /// <summary>How its skin looks.</summary>
        public SkinSign Skin => Raw.skin;
    }

    public readonly partial struct WorldEvent
    {
        /// <summary>The hit shape.</summary>
        public ShapeId Shape => (ShapeId)Raw.shape;

        /// <summary>The game's own number for the hit shape.</summary>
        public ulong ShapeTag => Raw.shape_tag;

        /// <summary>What did it, and who.</summary>
        public Source Source => new Source(Raw.source);

        /// <summary>The shard's heat, from 0 to 1.</summary>
        public float Heat => Raw.heat;

        /// <summary>Where it happened or began.</summary>
        public Vec2 Point => new Vec2(Raw.point);

        /// <summary>The same, in a 3D world.</summary>
        public Vec3 Point3d => new Vec3(Raw.point, Raw.point_z);

        /// <summary>Where a ray first met something, or else ended. For projectiles it is where they start.</summary>
        public Vec2 End => new Vec2(Raw.end);

        /// <summary>The same, in a 3D world.</summary>
        public Vec3 End3d => new Vec3(Raw.end, Raw.end_z);

        /// <summary>The outward normal of the shape that was hit.</summary>
        public Vec2 Normal => new Vec2(Raw.normal);

        /// <summary>The same, in a 3D world.</summary>
        public Vec3 Normal3d => new Vec3(Raw.normal, Raw.normal_z);

        /// <summary>The direction of the shard, bullet or blast, with a length of 1.</summary>
        public Vec2 Direction => new Vec2(Raw.direction);

        /// <summary>The same, in a 3D world.</summary>
        public Vec3 Direction3d => new Vec3(Raw.direction, Raw.direction_z);

        /// <summary>The push for the game's physics, in kg times the game's units a second. A blast's whole push on a body or a group is in one of its hits.</summary>
        public Vec2 Impulse => new Vec2(Raw.impulse);

        /// <summary>The same, in a 3D world.</summary>
        public Vec3 Impulse3d => new Vec3(Raw.impulse, Raw.impulse_z);

        /// <summary>A rectangle of one tile or more.</summary>
        public TileRect Tiles => new TileRect(Raw.tiles);

        /// <summary>The names of the parts, organs and structures that the blow crossed, in order.</summary>
        public TrackPath Path => new TrackPath(Raw.path);

        /// <summary>How far the blow went inside the body.</summary>
        public float LengthM => Raw.length_m;

        /// <summary>The energy that the blow left in the body.</summary>
        public float EnergyJ => Raw.energy_j;

        /// <summary>The armour that stopped the blow. Zero where absent.</summary>
        public Name StoppedBy => new Name(Raw.stopped_by);

        /// <summary>The projectiles that took off; 0 for a ray.</summary>
        public uint Projectiles => Raw.projectiles;

        /// <summary>The projectiles that did not, because their pool was full.</summary>
        public uint RefusedProjectiles => Raw.refused_projectiles;

        /// <summary>The materials and bodies that the bullet came through, in order.</summary>
        public TrackPath Through => new TrackPath(Raw.through);

        /// <summary>What the bullet did.</summary>
        public ImpactKind ImpactKind => Raw.impact_kind;

        /// <summary>The speed at which the bullet arrived, or for an exit left.</summary>
        public float SpeedMps => Raw.speed_mps;

        /// <summary>In the game's units a second.</summary>
        public Vec2 Velocity => new Vec2(Raw.velocity);

        /// <summary>The same, in a 3D world.</summary>
        public Vec3 Velocity3d => new Vec3(Raw.velocity, Raw.velocity_z);

        /// <summary>The time until it goes off.</summary>
        public float FuseSeconds => Raw.fuse_s;

        /// <summary>The game's own number for the item.</summary>
        public ulong Item => Raw.item;

        /// <summary>A box of one voxel or more. Zero where absent.</summary>
        public VoxelBox Voxels => new VoxelBox(Raw.voxels);

        /// <summary>The mesh, by its id in the level. Zero where absent.</summary>
        public MeshId Mesh => (MeshId)Raw.mesh;

        /// <summary>The triangle's place in that mesh. Zero where absent.</summary>
        public uint Triangle => Raw.triangle;

        /// <summary>The incident peak.</summary>
        public float PressureKpa => Raw.pressure_kpa;

        /// <summary>Something that is wrong with a body, apart from its wounds.</summary>
        public Condition Condition => Raw.condition;
    }
}
