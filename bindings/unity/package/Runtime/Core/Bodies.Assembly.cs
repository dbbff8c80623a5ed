#nullable enable
using System;

namespace Woundline
{
    public sealed unsafe partial class Bodies
    {
        private ulong[]? items;

        /// <summary>
        /// As <c>Spawn</c>, leaving out parts that you then attach. Its metabolism waits for <see cref="SetSuspended"/>, so that organs
        /// which arrive late do no harm.
        /// </summary>
        public BodyId SpawnUnfinished(Creature creature, StartingParts parts, Vec2 feet = default, string? name = null, ulong tag = 0, bool suspended = true)
        {
            var def = new WlBodyDef { creature = creature.Pointer, feet = feet.Raw, tag = tag, starting_parts = (uint)parts };
            def.flags = (uint)(suspended ? SpawnFlags.Suspended : SpawnFlags.None);
            BodyId body = Spawn(def, name);
            GC.KeepAlive(creature);
            return body;
        }

        /// <summary>Adds one of a creature's parts, loose. In a world it falls from the point. The name and tag stand in for a body's in its events.</summary>
        public PartId SpawnPart(Creature creature, string part, Vec2 point = default, string? name = null, ulong tag = 0, StartingParts parts = StartingParts.Whole)
        {
            ulong made;
            fixed (byte* text = Text(part), label = Text(name, 1))
            {
                var def = new WlBodyDef { size = (uint)sizeof(WlBodyDef), creature = creature.Pointer, feet = point.Raw, name = label, tag = tag, starting_parts = (uint)parts };
                Check(Native.wl_bodies_spawn_part(Pointer, &def, text, &made));
            }

            GC.KeepAlive(creature);
            return (PartId)made;
        }

        /// <summary>Makes one of a creature's parts, such as a prosthesis, and attaches it.</summary>
        public PartId AttachNew(Creature creature, string part, PartId parent)
        {
            ulong made;
            fixed (byte* text = Text(part))
            {
                Check(Native.wl_bodies_attach_new(Pointer, creature.Pointer, text, (ulong)parent, &made));
            }

            GC.KeepAlive(creature);
            return (PartId)made;
        }

        /// <summary>The creature that a part was made from, as a new object that you dispose. It needs a world.</summary>
        public Creature CreatureOf(PartId part) => new Creature(this, part);

        /// <summary>Gives a part another name, so that one body can have two of a kind.</summary>
        public void Rename(PartId part, string name)
        {
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_bodies_rename(Pointer, (ulong)part, text));
            }
        }

        /// <summary>Sets the game's own number for a part.</summary>
        public void SetPartTag(PartId part, ulong tag) => Check(Native.wl_bodies_set_part_tag(Pointer, (ulong)part, tag));

        /// <summary>Stops or restarts a body's metabolism.</summary>
        public void SetSuspended(BodyId body, bool suspended) => Check(Native.wl_bodies_set_suspended(Pointer, (ulong)body, suspended ? 1u : 0u));

        /// <summary>
        /// Has a part wear or hold an item, known by your own number. When the part leaves, <see cref="EventKind.ItemLost"/> says what
        /// became of it.
        /// </summary>
        public void GiveItem(PartId part, ulong item) => Check(Native.wl_bodies_give_item(Pointer, (ulong)part, item));

        /// <summary>Takes an item back, and says whether the part had it.</summary>
        public bool TakeItem(PartId part, ulong item)
        {
            uint found;
            Check(Native.wl_bodies_take_item(Pointer, (ulong)part, item, &found));
            return found != 0;
        }

        /// <summary>What a part wears or holds. A client is not sent this.</summary>
        public Span<ulong> Items(PartId part)
        {
            WlArray array;
            Check(Native.wl_bodies_items(Pointer, (ulong)part, &array));
            return View(array, ref items);
        }
    }
}
