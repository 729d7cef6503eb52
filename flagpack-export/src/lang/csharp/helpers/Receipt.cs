/// <summary>What became of a packet. Acknowledge only one that was accepted.</summary>
public enum FlagpackReceipt
{
    /// <summary>Its state is now the newest.</summary>
    Accepted,
    /// <summary>It was accepted before. A copy that is 128 or more packets late is stale.</summary>
    Duplicate,
    /// <summary>A newer packet has been accepted.</summary>
    Stale,
    /// <summary>It is a delta against a state that the receiver does not hold.</summary>
    UnknownBaseline,
    /// <summary>It does not decode.</summary>
    Invalid,
}
