#nullable enable
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>
    /// Tells one Play in the editor from the next. With Reload Scene off, a component gets <c>OnDestroy</c> and then runs again
    /// with its old fields. Its own <c>Awake</c> is too late to reset them, since another script's may use it first.
    /// </summary>
    internal static class PlaySession
    {
        /// <summary>Never 0.</summary>
        internal static int Number { get; private set; } = 1;

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Begin() => Number++;
    }
}
