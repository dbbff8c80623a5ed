#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Woundline
{
    /// <summary>A call was refused. It has changed nothing, unless it ran several commands.</summary>
    public sealed class WoundlineException : Exception
    {
        internal WoundlineException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }

        /// <summary>From a console, the output of the commands that ran before the one that failed.</summary>
        public Reply? Reply { get; internal set; }
    }

    /// <summary>
    /// The base of every object that holds native memory. Use each from one thread at a time. A span that it returns is
    /// valid until the same member is used again, or the object is disposed.
    /// </summary>
    public abstract unsafe class NativeOwner : IDisposable
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        private readonly Context context;
        private readonly NativeOwner? lender;
        private readonly byte[]?[] texts = new byte[3][];
        private IntPtr handle;
        private int released;

        /// <summary>Shares the error context of <paramref name="origin"/>, or creates one if that is null.</summary>
        private protected NativeOwner(NativeOwner? origin)
        {
            context = origin?.context ?? new Context();
            Interlocked.Increment(ref context.Users);
        }

        /// <summary>Wraps a handle that <paramref name="lender"/> owns and will free.</summary>
        private protected NativeOwner(NativeOwner lender, void* borrowed)
        {
            (this.lender, context, handle, released) = (lender, lender.context, (IntPtr)borrowed, 1);
        }

        /// <summary>Frees what was never disposed.</summary>
        ~NativeOwner() => Release();

        /// <summary>Whether it, or what it is part of, has been disposed.</summary>
        public bool IsDisposed => lender?.IsDisposed ?? handle == IntPtr.Zero;

        internal void* Handle
        {
            get => IsDisposed ? throw new ObjectDisposedException(GetType().Name) : (void*)handle;
            private protected set => handle = (IntPtr)value;
        }

        private protected WlContext* Errors => context.Pointer;

        /// <summary>Frees the native memory. It does nothing for a world's bodies or a client's world, which are freed with their owner.</summary>
        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        private protected abstract void Free(void* pointer);

        /// <summary>Throws if a native call failed. Calling it after each one also keeps this object from being finalised during the call.</summary>
        internal void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new WoundlineException(status, Decode(Native.wl_last_error(context.Pointer)));
            }

            GC.KeepAlive(this);
        }

        /// <summary>Like <see cref="Check"/>, for a constructor. It disposes on failure, since the caller gets no object to dispose.</summary>
        private protected void CheckMade(Status status)
        {
            try
            {
                Check(status);
            }
            catch (WoundlineException)
            {
                Dispose();
                throw;
            }
        }

        /// <summary>Encodes text as UTF-8 that ends in a zero. The buffer is reused by the next call with the same slot.</summary>
        internal byte[]? Text(string? text, int slot = 0)
        {
            if (text == null)
            {
                return null;
            }

            int room = text.Length * 3 + 1;
            byte[] buffer = texts[slot] is { } old && old.Length >= room ? old : texts[slot] = new byte[Math.Max(room, 128)];
            try
            {
                buffer[Strict.GetBytes(text, 0, text.Length, buffer, 0)] = 0;
            }
            catch (EncoderFallbackException)
            {
                throw new WoundlineException(Status.BadArgument, "the text has half of a surrogate pair");
            }

            return text.IndexOf('\0') < 0 ? buffer : throw new WoundlineException(Status.BadArgument, "the text has a zero in it");
        }

        internal static byte[] File(string? text) => Encoding.UTF8.GetBytes(text ?? "");

        internal static string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        internal static byte[] Copy(WlArray bytes) => new ReadOnlySpan<byte>(bytes.data, checked((int)bytes.count)).ToArray();

        /// <summary>
        /// Views a native array. A newer library's elements may be longer, and are then copied into <paramref name="spare"/>.
        /// It does not return a <c>ReadOnlySpan</c>, since Mono 6.8 can neither index nor pin one from .NET Standard.
        /// </summary>
        internal static Span<T> View<T>(WlArray array, ref T[]? spare) where T : unmanaged
        {
            int count = checked((int)array.count);
            if (array.stride == (nuint)sizeof(T))
            {
                return new Span<T>(array.data, count);
            }

            if (spare == null || spare.Length < count)
            {
                spare = new T[count * 2];
            }

            for (int index = 0; index < count; index++)
            {
                spare[index] = *(T*)((byte*)array.data + (nuint)index * array.stride);
            }

            return spare.AsSpan(0, count);
        }

        private void Release()
        {
            // Without a context, the library could not be loaded.
            if (context == null || Interlocked.Exchange(ref released, 1) != 0)
            {
                return;
            }

            Free((void*)Interlocked.Exchange(ref handle, IntPtr.Zero));
            if (Interlocked.Decrement(ref context.Users) == 0)
            {
                Native.wl_context_free(context.Pointer);
            }
        }

        private sealed class Context
        {
            internal readonly WlContext* Pointer = Native.wl_context_new();
            internal int Users;
        }
    }
}
