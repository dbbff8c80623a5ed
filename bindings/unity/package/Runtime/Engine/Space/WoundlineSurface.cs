#nullable enable
using UnityEngine;

namespace Woundline.Unity
{
    /// <summary>Says what the colliders of this object and its children are made of, for a <see cref="WoundlineLevel"/>.</summary>
    public sealed class WoundlineSurface : MonoBehaviour
    {
        [SerializeField, Tooltip("A material of the settings, such as plank or sheet_metal. With none, they are no part of the level.")]
        private string material = "concrete";

        /// <summary>A material of the settings, such as "plank". With "", the colliders are no part of the level. It is read when they are added.</summary>
        public string Material
        {
            get => material;
            set => material = value ?? "";
        }
    }
}
