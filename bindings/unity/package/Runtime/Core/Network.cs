#nullable enable
using System;

namespace Woundline
{
    /// <summary>A network event for the game to act on. Read its bytes while its span is valid.</summary>
    public readonly unsafe struct NetEvent
    {
        internal readonly WlNetEvent Raw;

        internal NetEvent(WlNetEvent raw) => Raw = raw;

        /// <summary>What happened. Skip kinds that you do not know.</summary>
        public NetEventKind Kind => Raw.kind;

        /// <summary>On a server, the client that it concerns.</summary>
        public ClientId Client => (ClientId)Raw.client;

        /// <summary>The command that it answers.</summary>
        public uint Request => Raw.request;

        /// <summary>Credentials, or a message of the game's own.</summary>
        public Span<byte> Bytes => new Span<byte>(Raw.bytes, (int)Raw.length);

        /// <summary>A reason, or the output of a command.</summary>
        public string Text => NativeOwner.Decode(Raw.bytes);

        /// <summary>In the answer to a <c>wait</c>, the ticks to let pass before the next command.</summary>
        public ulong WaitTicks => Raw.wait_ticks;
    }

    /// <summary>A client that is in.</summary>
    public readonly struct Admitted
    {
        internal readonly WlAdmitted Raw;

        internal Admitted(WlAdmitted raw) => Raw = raw;

        /// <summary>The client.</summary>
        public ClientId Client => (ClientId)Raw.client;

        /// <summary>What it may do.</summary>
        public Role Role => Raw.role;
    }

    /// <summary>The server's messages of one kind.</summary>
    public readonly struct Traffic
    {
        internal readonly WlTraffic Raw;

        internal Traffic(WlTraffic raw) => Raw = raw;

        /// <summary>How many there have been.</summary>
        public ulong Messages => Raw.messages;

        /// <summary>Their bytes, with their framing and without the transport's.</summary>
        public ulong Bytes => Raw.bytes;

        /// <summary>Such as "bodies", "tiles" or "snapshot".</summary>
        public Name Kind => new Name(Raw.kind);
    }

    /// <summary>A client's role, and counters of its corrections.</summary>
    public readonly struct ClientInfo
    {
        internal readonly WlClientInfo Raw;

        internal ClientInfo(WlClientInfo raw) => Raw = raw;

        /// <summary>The last tick that the server has finished and this client has run.</summary>
        public ulong ConfirmedTick => Raw.confirmed_tick;

        /// <summary>The times that a shard was eased from where it was shown.</summary>
        public ulong Eased => Raw.eased;

        /// <summary>Divergences that were repaired.</summary>
        public ulong Repairs => Raw.repairs;

        /// <summary>Snapshots, the first included.</summary>
        public ulong Snapshots => Raw.snapshots;

        /// <summary>Blasts, flashes and impacts that were played.</summary>
        public ulong Effects => Raw.effects;

        /// <summary>What it may do, or null until it is admitted.</summary>
        public Role? Role => Raw.admitted == 0 ? (Role?)null : Raw.role;
    }
}
