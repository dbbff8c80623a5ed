#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>Bodies and their parts: a world's, a client's view of its server's, or a pool without a world.</summary>
    public sealed unsafe partial class Bodies : NativeOwner
    {
        private WorldEvent[]? events;
        private BodyId[]? ids;
        private Part[]? parts;
        private Part[]? looseParts;
        private Wound[]? wounds;
        private Blame[]? blame;

        internal WlBodies* Pointer => (WlBodies*)Handle;

        /// <summary>
        /// Creates a pool without a world. It has no positions, console, saves or replication. The settings have the sections
        /// <c>bodies</c>, <c>effects</c>, <c>drugs</c>, <c>fluids</c>, <c>blows</c> and <c>armour</c>.
        /// </summary>
        public Bodies(string? settings = null) : base(null)
        {
            byte[] file = File(settings);
            fixed (byte* bytes = file)
            {
                WlBodies* made;
                CheckMade(Native.wl_bodies_new(Errors, bytes, (nuint)file.Length, &made));
                Handle = made;
            }
        }

        internal Bodies(World world) : base(world, Native.wl_world_bodies(world.Pointer))
        {
        }

        /// <summary>Adds time to the clock of a pool without a world, and runs the ticks that are due.</summary>
        public void Advance(double seconds) => Check(Native.wl_bodies_advance(Pointer, seconds));

        /// <summary>Runs one metabolic tick of a pool without a world.</summary>
        public void Step() => Check(Native.wl_bodies_step(Pointer));

        /// <summary>Like <see cref="World.TakeEvents"/>.</summary>
        public Span<WorldEvent> TakeEvents()
        {
            WlArray array;
            Check(Native.wl_bodies_events(Pointer, &array));
            return View(array, ref events);
        }

        /// <summary>A hash of the bodies' state.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.wl_bodies_hash(Pointer, &hash));
            return hash;
        }

        /// <summary>Adds a healthy "human", "action" or "classic". Events hand its name and tag back.</summary>
        public BodyId Spawn(string preset = "human", Vec2 feet = default, string? name = null, ulong tag = 0)
        {
            fixed (byte* text = Text(preset, 1))
            {
                return Spawn(new WlBodyDef { preset = text, feet = feet.Raw, tag = tag }, name);
            }
        }

        /// <summary>Adds a healthy body of your own kind of creature.</summary>
        public BodyId Spawn(Creature creature, Vec2 feet = default, string? name = null, ulong tag = 0)
        {
            BodyId body = Spawn(new WlBodyDef { creature = creature.Pointer, feet = feet.Raw, tag = tag }, name);
            GC.KeepAlive(creature);
            return body;
        }

        /// <summary>Removes a body with its attached parts, without a death.</summary>
        public void Despawn(BodyId body) => Check(Native.wl_bodies_despawn(Pointer, (ulong)body));

        /// <summary>Removes a body with its attached parts and the loose parts that came from it, without a death.</summary>
        public void DespawnWithPieces(BodyId body) => Check(Native.wl_bodies_despawn_with_pieces(Pointer, (ulong)body));

        /// <summary>Removes a part with all that is on it or in it.</summary>
        public void Despawn(PartId part) => Check(Native.wl_bodies_despawn_part(Pointer, (ulong)part));

        /// <summary>Moves a body's feet, and its shapes with them. This and the next two need a world.</summary>
        public void Move(BodyId body, Vec2 feet) => Check(Native.wl_bodies_move(Pointer, (ulong)body, feet.Raw));

        /// <summary>Gives a part another outline, measured from its body's feet.</summary>
        public void Pose(PartId part, Geometry pose) => Check(Native.wl_bodies_pose(Pointer, (ulong)part, pose.Raw));

        /// <summary>Lets only attacks whose mask shares a bit with this one hit a body.</summary>
        public void SetMask(BodyId body, uint mask) => Check(Native.wl_bodies_set_mask(Pointer, (ulong)body, mask));

        /// <summary>Puts new armour, such as "vest", on each part that it covers.</summary>
        public void Wear(BodyId body, string armour)
        {
            fixed (byte* text = Text(armour))
            {
                Check(Native.wl_bodies_wear(Pointer, (ulong)body, text));
            }
        }

        /// <summary>Takes armour of this kind off, and says whether the body wore any.</summary>
        public bool TakeOff(BodyId body, string armour)
        {
            uint found;
            fixed (byte* text = Text(armour))
            {
                Check(Native.wl_bodies_take_off(Pointer, (ulong)body, text, &found));
            }

            return found != 0;
        }

        /// <summary>Puts a weapon from the settings in a body's hand, or with null empties it. It needs a world.</summary>
        public void Hold(BodyId body, string? weapon)
        {
            fixed (byte* text = Text(weapon))
            {
                Check(Native.wl_bodies_hold(Pointer, (ulong)body, text));
            }
        }

        /// <summary>Every body, living or dead.</summary>
        public Span<BodyId> All()
        {
            WlArray array;
            Check(Native.wl_bodies_list(Pointer, &array));
            return View(array, ref ids);
        }

        /// <summary>The state of a body.</summary>
        public Vitals Vitals(BodyId body)
        {
            var vitals = new WlVitals { size = (uint)sizeof(WlVitals) };
            Check(Native.wl_bodies_vitals(Pointer, (ulong)body, &vitals));
            return new Vitals(vitals);
        }

        /// <summary>A body's attached parts, each parent before its children.</summary>
        public Span<Part> Parts(BodyId body)
        {
            WlArray array;
            Check(Native.wl_bodies_parts(Pointer, (ulong)body, &array));
            return View(array, ref parts);
        }

        /// <summary>The parts that are in no body.</summary>
        public Span<Part> LooseParts()
        {
            WlArray array;
            Check(Native.wl_bodies_loose_parts(Pointer, &array));
            return View(array, ref looseParts);
        }

        /// <summary>The attached part that has this name, such as "leg_left".</summary>
        public PartId FindPart(BodyId body, string name)
        {
            ulong part;
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_bodies_find_part(Pointer, (ulong)body, text, &part));
            }

            return (PartId)part;
        }

        /// <summary>The wounds on a part.</summary>
        public Span<Wound> Wounds(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_wounds(Pointer, (ulong)part, &array));
            return View(array, ref wounds);
        }

        /// <summary>Forecasts a body's fate by simulating a copy. Up to 900 s it is exact; past that it is rougher, and costs a tenth for each second.</summary>
        public Forecast Forecast(BodyId body, double horizonSeconds)
        {
            var forecast = new WlForecast { size = (uint)sizeof(WlForecast) };
            Check(Native.wl_bodies_forecast(Pointer, (ulong)body, horizonSeconds, &forecast));
            return new Forecast(forecast);
        }

        /// <summary>A body's attackers, the largest share first.</summary>
        public Span<Blame> Blame(BodyId body)
        {
            WlArray array;
            Check(Native.wl_bodies_blame(Pointer, (ulong)body, &array));
            return View(array, ref blame);
        }

        /// <summary>Deals harms to one part, ignoring armour, and returns the damage taken.</summary>
        public float Hurt(PartId part, ReadOnlySpan<Harm> harms, Attack attack = default)
        {
            float damage;
            fixed (Harm* first = &MemoryMarshal.GetReference(harms))
            {
                Check(Native.wl_bodies_hurt(Pointer, (ulong)part, (WlHarm*)first, (nuint)harms.Length, attack.Raw, &damage));
            }

            return damage;
        }

        /// <summary>Deals one harm, ignoring armour, and returns the damage taken.</summary>
        public float Hurt(PartId part, Harm harm, Attack attack = default) => Hurt(part, new ReadOnlySpan<Harm>(&harm, 1), attack);

        /// <summary>Removes damage, never below 0.</summary>
        public void Heal(PartId part, Harm harm) => Check(Native.wl_bodies_heal(Pointer, (ulong)part, harm.Raw));

        /// <summary>Opens one wound. The size is in points of damage, and 0 means the kind's usual size.</summary>
        public void AddWound(PartId part, WoundKind kind, float size = 0, Attack attack = default) => Check(Native.wl_bodies_add_wound(Pointer, (ulong)part, (uint)kind, size, attack.Raw));

        /// <summary>Cuts a part off, or takes an organ out.</summary>
        public void Sever(PartId part) => Check(Native.wl_bodies_sever(Pointer, (ulong)part));

        /// <summary>Attaches a loose part, or puts a loose organ in.</summary>
        public void Attach(PartId part, PartId parent) => Check(Native.wl_bodies_attach(Pointer, (ulong)part, (ulong)parent));

        /// <summary>Destroys a part with its organs.</summary>
        public void Destroy(PartId part) => Check(Native.wl_bodies_destroy(Pointer, (ulong)part));

        /// <summary>Destroys a creature's brains.</summary>
        public void Kill(BodyId body) => Check(Native.wl_bodies_kill(Pointer, (ulong)body));

        /// <summary>A treatment that has nothing to act on is refused.</summary>
        public void Treat(PartId part, Treatment treatment) => Check(Native.wl_bodies_treat(Pointer, (ulong)part, (uint)treatment));

        /// <summary>Takes off a treatment that stays in place, such as a bandage or CPR.</summary>
        public void UndoTreatment(PartId part, Treatment treatment) => Check(Native.wl_bodies_undo_treatment(Pointer, (ulong)part, (uint)treatment));

        /// <summary>Gives the part's body one dose of a drug, such as "painkiller".</summary>
        public void Dose(PartId part, string drug)
        {
            fixed (byte* text = Text(drug))
            {
                Check(Native.wl_bodies_dose(Pointer, (ulong)part, text));
            }
        }

        /// <summary>Gives blood, and returns the mL that there was room for.</summary>
        public double Transfuse(BodyId body, double ml)
        {
            double taken;
            Check(Native.wl_bodies_transfuse(Pointer, (ulong)body, ml, &taken));
            return taken;
        }

        /// <summary>Sets what a body has to breathe.</summary>
        public void SetAir(BodyId body, Air air, double oxygenPercent = 21) => Check(Native.wl_bodies_set_air(Pointer, (ulong)body, (uint)air, oxygenPercent));

        private BodyId Spawn(WlBodyDef def, string? name)
        {
            ulong body;
            fixed (byte* text = Text(name))
            {
                def.size = (uint)sizeof(WlBodyDef);
                def.name = text;
                Check(Native.wl_bodies_spawn(Pointer, &def, &body));
            }

            return (BodyId)body;
        }

        private protected override void Free(void* pointer) => Native.wl_bodies_free((WlBodies*)pointer);
    }
}
