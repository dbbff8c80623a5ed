using UnityEngine;
using Woundline;
using Woundline.Unity;

/// <summary>Put this on the root of your level, and give it a humanoid character. A grenade goes off behind him.</summary>
public sealed class Grenade : MonoBehaviour
{
    [SerializeField]
    private GameObject character;

    /// <summary>Call this from your gun.</summary>
    public static void Shoot(Ray ray)
    {
        if (Physics.Raycast(ray, out RaycastHit hit) && hit.Strike(ray.direction, "rifle") is Track track)
        {
            Debug.Log($"the bullet crosses {track.Path}");
        }
    }

    private void Start()
    {
        WoundlineWorld woundline = gameObject.AddComponent<WoundlineWorld>();
        WoundlineBody body = character.AddComponent<WoundlineBody>();
        character.AddComponent<WoundlineHumanoid>();
        gameObject.AddComponent<WoundlineLevel>().Build(woundline);
        body.Spawn(woundline);
        body.Happened += (in WorldEvent happened) =>
        {
            if (happened.Kind == EventKind.Wounded)
            {
                Debug.Log($"{happened.PartName} takes {happened.Amount:F0} damage");
            }
        };
        Vector3 behind = character.transform.TransformPoint(new Vector3(0, 0.2f, -1.5f));
        woundline.World.Explode3d("grenade", behind.ToVec3());
    }
}
