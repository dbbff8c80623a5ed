#nullable enable
using System;

namespace Woundline
{
    /// <summary>A kind of creature. One can serve any number of worlds.</summary>
    public sealed unsafe class Creature : NativeOwner
    {
        private Name[]? partNames;
        private Solid[]? solids;

        internal WlCreature* Pointer => (WlCreature*)Handle;

        /// <summary>The console knows it by its name once it has been spawned.</summary>
        public Creature(string name, string toml) : base(null)
        {
            byte[] file = File(toml);
            fixed (byte* text = Text(name), bytes = file)
            {
                WlCreature* made;
                CheckMade(Native.wl_creature_new(Errors, text, bytes, (nuint)file.Length, &made));
                Handle = made;
            }
        }

        internal Creature(Bodies bodies, PartId part) : base(bodies)
        {
            WlCreature* made;
            CheckMade(Native.wl_bodies_creature_of(bodies.Pointer, (ulong)part, &made));
            Handle = made;
            GC.KeepAlive(bodies);
        }

        private Creature(string preset) : base(null)
        {
            fixed (byte* text = Text(preset))
            {
                WlCreature* made;
                CheckMade(Native.wl_creature_preset(Errors, text, &made));
                Handle = made;
            }
        }

        /// <summary>The name by which the console knows it.</summary>
        public Name Name
        {
            get
            {
                WlName name;
                Check(Native.wl_creature_name(Pointer, &name));
                return new Name(name);
            }
        }

        /// <summary>A built-in creature: "human", "action" or "classic".</summary>
        public static Creature Preset(string name) => new Creature(name);

        /// <summary>The names of its parts, spares such as prostheses included.</summary>
        public Span<Name> PartNames()
        {
            WlArray array;
            Check(Native.wl_creature_part_names(Pointer, &array));
            return View(array, ref partNames);
        }

        /// <summary>The shapes of its parts, organs and structures, each part before what is in it.</summary>
        public Span<Solid> Solids()
        {
            WlArray array;
            Check(Native.wl_creature_solids(Pointer, &array));
            return View(array, ref solids);
        }

        private protected override void Free(void* pointer) => Native.wl_creature_free((WlCreature*)pointer);
    }
}
