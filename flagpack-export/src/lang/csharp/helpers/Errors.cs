/// <summary>What went wrong, for a program to match on.</summary>
public enum FlagpackErrorKind
{
    /// <summary>The input ends inside the value. More bytes could mend it.</summary>
    Truncated,
    /// <summary>Bytes are left after the value.</summary>
    TrailingBytes,
    /// <summary>The destination has no room for the value.</summary>
    BufferFull,
    /// <summary>The flags have a bit that nothing claims.</summary>
    UnclaimedBit,
    /// <summary>The flags lack a bit that must always be set.</summary>
    MissingBit,
    /// <summary>The leading bytes are not the magic ones.</summary>
    BadMagic,
    /// <summary>No variant has this tag.</summary>
    BadTag,
    /// <summary>The byte of a bool or an option is neither 0 nor 1.</summary>
    BadBool,
    /// <summary>A string is not UTF-8, or has half a surrogate pair.</summary>
    BadUtf8,
    /// <summary>A number does not fit where it has to go, or a scaled one is not finite.</summary>
    OutOfRange,
    /// <summary>A length breaks the rules of its field.</summary>
    BadLength,
    /// <summary>A value would not be sent, yet is not the default.</summary>
    Lost,
    /// <summary>Fields that share a bit disagree.</summary>
    Conflict,
    /// <summary>Strict decoding refuses a form that the encoder would not write.</summary>
    NonCanonical,
    /// <summary>The value would take more than <see cref="FlagpackOptions.MaxAlloc"/>.</summary>
    AllocLimit,
    /// <summary>The value nests deeper than <see cref="FlagpackOptions.MaxDepth"/>.</summary>
    DepthLimit,
    /// <summary>A value is null, and is not optional.</summary>
    Invalid,
}

/// <summary>Why a value could not be encoded or decoded, and where.</summary>
public sealed class FlagpackException : System.Exception
{
    internal FlagpackException(FlagpackErrorKind kind, string path, int offset, string reason)
        : base($"{path} at byte {offset}: {reason}")
    {
        Kind = kind;
        Path = path;
        Offset = offset;
    }

    /// <summary>What went wrong.</summary>
    public FlagpackErrorKind Kind { get; }

    /// <summary>The field, by its Rust names, as in <c>Map.tiles[17].lights[2]</c>.</summary>
    public string Path { get; }

    /// <summary>Where its value starts, in the input or the output.</summary>
    public int Offset { get; }
}

/// <summary>Limits and strictness. Only <see cref="MaxDepth"/> applies to encoding.</summary>
public sealed class FlagpackOptions
{
    internal static readonly FlagpackOptions Default = new FlagpackOptions();

    /// <summary>Whether to refuse every form that the encoder would not write.</summary>
    public bool Strict { get; set; }

    /// <summary>The most bytes that one decode allocates. The default is 64 MiB.</summary>
    public long MaxAlloc { get; set; } = 64 << 20;

    /// <summary>The most levels of nesting. The default is 100.</summary>
    public int MaxDepth { get; set; } = 100;
}
