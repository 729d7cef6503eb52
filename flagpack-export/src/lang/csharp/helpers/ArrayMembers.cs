readonly int global::System.Collections.Generic.IReadOnlyCollection<T>.Count => Length;

/// <summary>A copy of exactly as many items as it has elements.</summary>
public static ArrayN<T> From(ReadOnlySpan<T> items)
{
    var array = default(ArrayN<T>);
    if (items.Length != array.Length)
    {
        string message = $"expected {array.Length} items";
        throw new global::System.ArgumentException(message, nameof(items));
    }
    for (int i = 0; i < array.Length; i++) array[i] = items[i];
    return array;
}

/// <summary>Each element in order. Unlike the indexer, this allocates.</summary>
public readonly global::System.Collections.Generic.IEnumerator<T> GetEnumerator()
{
    for (int i = 0; i < Length; i++) yield return this[i];
}

readonly global::System.Collections.IEnumerator
    global::System.Collections.IEnumerable.GetEnumerator() => GetEnumerator();
