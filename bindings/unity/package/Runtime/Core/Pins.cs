#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Woundline
{
    /// <summary>Holds any number of texts and files still for the length of one native call.</summary>
    internal sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> handles = new List<GCHandle>();

        public void Dispose() => handles.ForEach(handle => handle.Free());

        internal byte* Bytes(byte[] bytes)
        {
            handles.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
            return (byte*)handles[handles.Count - 1].AddrOfPinnedObject();
        }

        /// <summary>Pins a copy, since <see cref="NativeOwner.Text"/> reuses its buffer.</summary>
        internal byte* Text(byte[]? encoded) => encoded == null ? null : Bytes((byte[])encoded.Clone());

        internal WlFile[] Files(NativeOwner owner, IReadOnlyDictionary<string, byte[]> files)
        {
            var all = new List<WlFile>();
            foreach (KeyValuePair<string, byte[]> each in files)
            {
                byte[] bytes = each.Value ?? throw new WoundlineException(Status.NullPointer, $"the file `{each.Key}` is null");
                all.Add(new WlFile { path = Text(owner.Text(each.Key)), bytes = Bytes(bytes), length = (nuint)bytes.Length });
            }

            return all.ToArray();
        }
    }
}
