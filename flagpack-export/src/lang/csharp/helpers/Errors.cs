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
public sealed class FlagpackException : global::System.Exception
{
    // The text is put together only if it is asked for, so that a short stream costs little.
    private readonly string? reason;
    private readonly long needed;
    private readonly int left;
    private string root = "";
    private Step? steps;

    internal FlagpackException(FlagpackErrorKind kind, int offset, string reason)
    {
        Kind = kind;
        Offset = offset;
        this.reason = reason;
    }

    internal FlagpackException(int offset, long needed, int left)
    {
        Kind = FlagpackErrorKind.Truncated;
        Offset = offset;
        this.needed = needed;
        this.left = left;
    }

    /// <summary>What went wrong.</summary>
    public FlagpackErrorKind Kind { get; }

    /// <summary>The field, by its Rust names, as in <c>Map.tiles[17].lights[2]</c>.</summary>
    public string Path
    {
        get
        {
            var path = new global::System.Text.StringBuilder(root);
            for (Step? step = steps; step != null; step = step.Inner)
            {
                string[] parts = step.Path.Split("[]");
                path.Append(parts[0]);
                for (int i = 1; i < parts.Length; i++)
                {
                    path.Append('[').Append(step.Indices[i - 1]).Append(']').Append(parts[i]);
                }
            }
            return path.ToString();
        }
    }

    /// <summary>Where its value starts, in the input or the output.</summary>
    public int Offset { get; private set; }

    /// <summary>The path, the offset and the cause.</summary>
    public override string Message => $"{Path} at byte {Offset}: {Reason}";

    internal string Reason =>
        reason ?? $"needs {needed} {(needed == 1 ? "byte" : "bytes")}, {left} left";

    /// <summary>Says that the value started at this offset.</summary>
    internal FlagpackException From(int offset)
    {
        Offset = offset;
        return this;
    }

    /// <summary>Says that the value started so many bytes earlier.</summary>
    internal FlagpackException Back(int bytes) => From(Offset - bytes);

    /// <summary>
    /// Puts steps in front of the path, with an index for each <c>[]</c> in them. It is always
    /// false, for the failing function to return.
    /// </summary>
    internal bool At(string path, params int[] indices)
    {
        if (path.Length > 0) steps = new Step(path, indices, steps);
        return false;
    }

    /// <summary>The same for steps with no index, at less cost in the caller's code.</summary>
    internal bool At(string path) => At(path, global::System.Array.Empty<int>());

    /// <summary>Completes the path with the name of the outermost type.</summary>
    internal FlagpackException Under(string type)
    {
        root = type;
        return this;
    }

    private sealed class Step
    {
        public Step(string path, int[] indices, Step? inner)
        {
            Path = path;
            Indices = indices;
            Inner = inner;
        }

        public string Path { get; }

        public int[] Indices { get; }

        public Step? Inner { get; }
    }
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

    // @helper SetContext
    /// <summary>The value of <c>context</c> in a condition, for encoding too.</summary>
    public long? Context { get; set; }
}
