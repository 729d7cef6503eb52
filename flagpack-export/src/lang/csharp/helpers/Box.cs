/// <summary>A struct that is kept on the heap, as in a Rust <c>Box</c>.</summary>
public readonly struct Box<T>
{
    private readonly global::System.Runtime.CompilerServices.StrongBox<T>? contents;

    /// <summary>A box that holds a copy of the value.</summary>
    public Box(T value) => contents = new(value);

    /// <summary>A copy of what it holds.</summary>
    public T Value => (contents is null ? default : contents.Value)!;

    /// <summary>A box that holds a copy of the value.</summary>
    public static implicit operator Box<T>(T value) => new Box<T>(value);
}
