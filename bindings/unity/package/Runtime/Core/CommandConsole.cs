#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>One line of a console's output.</summary>
    public sealed class Record
    {
        internal unsafe Record(WlRecord raw) => (Kind, Text, Json) = (NativeOwner.Decode(raw.@event), NativeOwner.Decode(raw.text), NativeOwner.Decode(raw.json));

        /// <summary>Such as "body". It is "unmet" for an <c>expect</c> that did not hold.</summary>
        public string Kind { get; }

        /// <summary>The output as sentences.</summary>
        public string Text { get; }

        /// <summary>The output as one JSON object.</summary>
        public string Json { get; }
    }

    /// <summary>The output of commands. Their effects on the world are reported in the world's events.</summary>
    public sealed class Reply
    {
        internal Reply(Record[] records, ulong waitTicks, bool unfinished) => (Records, WaitTicks, Unfinished) = (records, waitTicks, unfinished);

        /// <summary>Their output.</summary>
        public IReadOnlyList<Record> Records { get; }

        /// <summary>The ticks that a <c>wait</c> asks for.</summary>
        public ulong WaitTicks { get; }

        /// <summary>Whether commands remain, for <see cref="CommandConsole.Resume"/> after those ticks.</summary>
        public bool Unfinished { get; }

        /// <summary>All the output as sentences.</summary>
        public override string ToString() => string.Join("\n", Records.Select(record => record.Text));
    }

    /// <summary>One user's console on a world. It reads no disk: <see cref="AddFile"/> gives it what commands may name.</summary>
    public sealed unsafe class CommandConsole : NativeOwner
    {
        private WlRecord[]? records;

        internal WlConsole* Pointer => (WlConsole*)Handle;

        /// <summary>Its cursor starts in the middle of the map.</summary>
        public CommandConsole(World world) : base(world)
        {
            WlConsole* made;
            CheckMade(Native.wl_console_new(world.Pointer, &made));
            Handle = made;
            GC.KeepAlive(world);
        }

        /// <summary>If set, <c>shrapnel_guninfo</c> describes this detector's <see cref="ShotDetector.Held"/> weapon.</summary>
        public ShotDetector? Detector { get; set; }

        /// <summary>Checks a line or a whole scenario, then runs it up to its first <c>wait</c>.</summary>
        public Reply Run(string commands)
        {
            ShowWeapon(commands.IndexOf("guninfo", StringComparison.OrdinalIgnoreCase) < 0 ? null : Detector?.Describe());
            byte[] file = File(commands);
            var reply = new WlReply { size = (uint)sizeof(WlReply) };
            fixed (byte* bytes = file)
            {
                return Read(Native.wl_console_run(Pointer, bytes, (nuint)file.Length, &reply), reply);
            }
        }

        /// <summary>Throws unless a line or a scenario is sound and a role may run it. It runs nothing, and returns the seconds that its waits add up to.</summary>
        public double Validate(string commands, Role role = Role.Admin)
        {
            byte[] file = File(commands);
            double seconds;
            fixed (byte* bytes = file)
            {
                Check(Native.wl_console_check(Pointer, bytes, (nuint)file.Length, (uint)role, &seconds));
            }

            return seconds;
        }

        /// <summary>Resumes a scenario after a <c>wait</c>, and runs it up to the next one.</summary>
        public Reply Resume()
        {
            var reply = new WlReply { size = (uint)sizeof(WlReply) };
            return Read(Native.wl_console_resume(Pointer, &reply), reply);
        }

        /// <summary>Gives it a copy of a map, a tileset, a creature or a save.</summary>
        public void AddFile(string path, ReadOnlySpan<byte> file)
        {
            fixed (byte* text = Text(path), bytes = &MemoryMarshal.GetReference(file))
            {
                Check(Native.wl_console_add_file(Pointer, text, bytes, (nuint)file.Length));
            }
        }

        /// <summary>A file that it was given, or that <c>save</c> has made.</summary>
        public byte[] ReadFile(string path)
        {
            WlArray file;
            fixed (byte* text = Text(path))
            {
                Check(Native.wl_console_file(Pointer, text, &file));
            }

            return Copy(file);
        }

        /// <summary>Sets where commands act when they are given no point.</summary>
        public void SetCursor(Vec2 point) => Check(Native.wl_console_set_cursor(Pointer, point.Raw));

        /// <summary>As <see cref="SetCursor"/>, for a 3D world.</summary>
        public void SetCursor3d(Vec3 point) => Check(Native.wl_console_set_cursor_3d(Pointer, point.Raw));

        /// <summary>Sets the body that <c>player</c> and a bare part name stand for.</summary>
        public void SetPlayer(BodyId body) => Check(Native.wl_console_set_player(Pointer, (ulong)body));

        /// <summary>
        /// Sets the name that <c>shrapnel_status mat</c> reports in its field <c>renderer</c>. A host that sees that field
        /// should test its renderer and add the results.
        /// </summary>
        public void SetRenderer(string name)
        {
            fixed (byte* text = Text(name))
            {
                Check(Native.wl_console_set_renderer(Pointer, text));
            }
        }

        /// <summary>The seconds for which a renderer should still draw all shards on top, with an orange glow.</summary>
        public double HighlightSeconds()
        {
            double seconds;
            Check(Native.wl_console_highlight(Pointer, &seconds));
            return seconds;
        }

        private Reply Read(Status status, WlReply reply)
        {
            WlRecord[] each = View(reply.records, ref records).ToArray();
            Record[] all = Array.ConvertAll(each, record => new Record(record));
            var read = new Reply(all, reply.wait_ticks, reply.unfinished != 0);
            try
            {
                Check(status);
                return read;
            }
            catch (WoundlineException error)
            {
                error.Reply = read;
                throw;
            }
        }

        private void ShowWeapon((string Label, Weapon Weapon, List<(string Name, string Value)> Fields)? held)
        {
            using var pins = new Pins();
            byte* Pin(string text) => pins.Bytes(File(text.Replace("\0", "\\0") + "\0"));
            WlField[] fields = held?.Fields.ConvertAll(field => new WlField { name = Pin(field.Name), value = Pin(field.Value) }).ToArray() ?? Array.Empty<WlField>();
            fixed (WlField* first = fields)
            {
                Check(Native.wl_console_show_weapon(Pointer, held is { } own ? Pin(own.Label) : null, held?.Weapon.Figures ?? default, first, (nuint)fields.Length));
            }
        }

        private protected override void Free(void* pointer) => Native.wl_console_free((WlConsole*)pointer);
    }
}
