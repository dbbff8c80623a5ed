#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class Bodies
    {
        private Part[]? onePart;
        private Part[]? subtree;
        private Part[]? organs;
        private LayerDamage[]? layers;
        private Name[]? names;

        /// <summary>Their clock and pools. A client has neither.</summary>
        public BodiesInfo Info
        {
            get
            {
                var raw = new WlBodiesInfo { size = (uint)sizeof(WlBodiesInfo) };
                Check(Native.wl_bodies_info(Pointer, &raw));
                return new BodiesInfo(raw);
            }
        }

        /// <summary>The first body with this name, or <see cref="BodyId.None"/>.</summary>
        public BodyId FindBody(string name)
        {
            ulong body;
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_bodies_find_body(Pointer, text, &body));
            }

            return (BodyId)body;
        }

        /// <summary>The first body with this tag, or <see cref="BodyId.None"/>.</summary>
        public BodyId FindTagged(ulong tag)
        {
            ulong body;
            Check(Native.wl_bodies_find_tagged(Pointer, tag, &body));
            return (BodyId)body;
        }

        /// <summary>The state of a part, attached or loose, or null if it is gone.</summary>
        public Part? Part(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_part(Pointer, (ulong)part, &array));
            Part? found = array.count == 0 ? (Part?)null : View(array, ref onePart)[0];
            GC.KeepAlive(this);
            return found;
        }

        /// <summary>A part and everything on it or in it, each parent before its children.</summary>
        public Span<Part> Subtree(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_subtree(Pointer, (ulong)part, &array));
            return View(array, ref subtree);
        }

        /// <summary>The organs in a part.</summary>
        public Span<Part> Organs(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_organs(Pointer, (ulong)part, &array));
            return View(array, ref organs);
        }

        /// <summary>The layers that a part has, each with its damage of all types.</summary>
        public Span<LayerDamage> Layers(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_layers(Pointer, (ulong)part, &array));
            return View(array, ref layers);
        }

        /// <summary>The damage of one type on one layer. A client is sent only the sum for each layer.</summary>
        public float Damage(PartId part, Layer layer, DamageType type)
        {
            float damage;
            Check(Native.wl_bodies_damage(Pointer, (ulong)part, (uint)layer, (uint)type, &damage));
            return damage;
        }

        /// <summary>The weapon that a body holds and the part that holds it, or null. It needs a world.</summary>
        public (Name Weapon, PartId Part)? HeldWeapon(BodyId body)
        {
            WlName weapon;
            ulong part;
            Check(Native.wl_bodies_held_weapon(Pointer, (ulong)body, &weapon, &part));
            return part == 0 ? ((Name, PartId)?)null : (new Name(weapon), (PartId)part);
        }

        /// <summary>One of the lists of names in the settings.</summary>
        public Span<Name> Names(NameList list)
        {
            WlArray array;
            Check(Native.wl_bodies_names(Pointer, (uint)list, &array));
            return View(array, ref names);
        }

        /// <summary>The kind of a blow and its size in points, however it is given.</summary>
        public (BlowKind Kind, float Points) MeasureBlow(Blow blow)
        {
            float points;
            uint kind;
            fixed (byte* preset = Text(blow.Preset), weapon = Text(blow.WeaponName, 1))
            {
                WlBlow raw = Describe(blow, preset, weapon, default);
                Check(Native.wl_bodies_measure_blow(Pointer, &raw, &points, &kind));
            }

            return ((BlowKind)kind, points);
        }
    }
}
