/// <summary>A place in the input or the output, and the path to the value there.</summary>
internal ref partial struct WireCursor
{
    // Each thread keeps one stack of frames, so that a call does not have to allocate it.
    [ThreadStatic]
    private static Frame[]? sharedFrames;

    private readonly string root;
    private readonly int maxDepth;
    private int depth;
    private Frame frame;
    private Frame[] outerFrames;
    private int outerCount;
    private ReadOnlySpan<byte> input;
    private Span<byte> output;

    /// <summary>The end of the input, or of the nearest length prefix.</summary>
    private int end;

    private WireCursor(string root, int maxDepth)
        : this()
    {
        this.root = root;
        this.maxDepth = maxDepth;
        outerFrames = sharedFrames ??= new Frame[16];
        frame.Index = -1;
    }

    public int Position { get; private set; }

    public bool IsStrict { get; private set; }

    /// <summary>The bytes that a decode may still allocate.</summary>
    private long Budget { get; set; }

    /// <summary>How many length prefixes are around the position in the input.</summary>
    private int Prefixes { get; set; }

    /// <summary>Whether a larger array takes the place of the output when that is full.</summary>
    private bool Grows { get; set; }

    /// <summary>Whether a field with <c>len = rest</c> has been written.</summary>
    private bool HasEnded { get; set; }

    // @helper Error
    public readonly FlagpackException Error(FlagpackErrorKind kind, string reason)
    {
        var path = new System.Text.StringBuilder(root);
        for (int i = 0; i <= outerCount; i++)
        {
            Frame step = i < outerCount ? outerFrames[i] : frame;
            if (step.Variant != null) path.Append('.').Append(step.Variant);
            if (step.Field != null) path.Append('.').Append(step.Field);
            if (step.Index >= 0) path.Append('[').Append(step.Index).Append(']');
        }
        return new FlagpackException(kind, path.ToString(), frame.Start, reason);
    }

    // @helper Open
    public void Open()
    {
        if (outerCount == outerFrames.Length)
        {
            Array.Resize(ref outerFrames, 2 * outerCount);
            sharedFrames = outerFrames;
        }
        outerFrames[outerCount++] = frame;
        frame.Variant = null;
        frame.Field = null;
        frame.Index = -1;
    }

    // @helper Close
    public void Close() => frame = outerFrames[--outerCount];

    // @helper Enter: Error, Open
    public void Enter()
    {
        if (depth >= maxDepth)
        {
            const string Reason = "nested too deeply; raise the limit with `MaxDepth`";
            throw Error(FlagpackErrorKind.DepthLimit, Reason);
        }
        // An overflow of the stack would end the process.
        if (++depth > 8 && !RuntimeHelpers.TryEnsureSufficientExecutionStack())
        {
            throw Error(FlagpackErrorKind.DepthLimit, "nested too deeply for this thread's stack");
        }
        Open();
    }

    // @helper Leave: Close
    public void Leave()
    {
        Close();
        depth--;
    }

    // @helper Mark
    public void Mark()
    {
        frame.Field = null;
        frame.Index = -1;
        frame.Start = Position;
    }

    // @helper Field: Mark
    public void Field(string name)
    {
        Mark();
        frame.Field = name;
    }

    // @helper Element: Mark
    public void Element(int index)
    {
        Mark();
        frame.Index = index;
    }

    // @helper Variant: Mark
    public void Variant(string name)
    {
        Mark();
        frame.Variant = name;
    }

    // @helper MarkWord: Mark
    public void MarkWord()
    {
        Mark();
        frame.Word = Position;
    }

    // @helper PointAtWord
    public void PointAtWord() => frame.Start = frame.Word;

    // @helper ByteCount
    private static string ByteCount(long count) => count == 1 ? "1 byte" : $"{count} bytes";

    /// <summary>How far the cursor is within one value.</summary>
    private struct Frame
    {
        public string? Variant { get; set; }
        public string? Field { get; set; }
        public int Index { get; set; }
        public int Start { get; set; }
        public int Word { get; set; }
    }
}
