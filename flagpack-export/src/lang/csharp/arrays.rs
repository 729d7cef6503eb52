//! Arrays that live inside the value which holds them. C# 9 has none without unsafe code, so each
//! length is a struct with a field for each element, or for each block of elements.

use super::Printer;
use crate::plan::{Expr, Ty};
use crate::print::Text;

const MEMBERS: &str = include_str!("helpers/ArrayMembers.cs");

/// The most elements that are fields of their own. A longer array is blocks of these, and a tail.
const BLOCK: usize = 16;

/// Without it, an element that is a struct is copied through memory.
const INLINE: &str = "\
[global::System.Runtime.CompilerServices.MethodImpl(
    global::System.Runtime.CompilerServices.MethodImplOptions.AggressiveInlining)]";

const OUT_OF_RANGE: &str = "throw new global::System.ArgumentOutOfRangeException(nameof(index))";

impl Printer<'_> {
    /// Names the inline array type of `len` elements, and records that it needs declaring.
    pub fn inline_array(&self, len: usize, element: &str) -> String {
        self.lang.arrays.borrow_mut().insert(len);
        if len > BLOCK {
            self.parts(len, element);
        }
        format!("Array{len}<{element}>")
    }

    /// The types of the blocks and of any tail, in an array that is longer than one block.
    fn parts(&self, len: usize, element: &str) -> Vec<String> {
        let blocks = self.inline_array(len / BLOCK, &self.inline_array(BLOCK, element));
        let tail = (len % BLOCK > 0).then(|| self.inline_array(len % BLOCK, element));
        [blocks].into_iter().chain(tail).collect()
    }

    /// An inline array of `items`, made with no allocation.
    pub fn inline_items(&self, element: &str, items: &[Text]) -> Text {
        let constructor = format!("new {}", self.inline_array(items.len(), element));
        if items.len() <= BLOCK {
            return Text::call(constructor, items);
        }
        let chunks = items.chunks_exact(BLOCK);
        let tail = Some(chunks.remainder()).filter(|tail| !tail.is_empty());
        let blocks: Vec<_> = chunks.map(|block| self.inline_items(element, block)).collect();
        let blocks = self.inline_items(&self.inline_array(BLOCK, element), &blocks);
        let tail = tail.map(|tail| self.inline_items(element, tail));
        Text::call(constructor, [blocks].into_iter().chain(tail))
    }

    /// Declares every inline array that has been named.
    pub fn arrays(&mut self) {
        let lengths = self.lang.arrays.borrow().clone();
        if lengths.is_empty() {
            return;
        }
        lengths.iter().for_each(|&len| self.array(len));
        self.code.blank();
        self.code.docs(&["Reaches an element in place, as in `tile.Lights.At(0)[3] = 1`."]);
        self.code.open("public static class FixedArrays");
        lengths.iter().for_each(|&len| self.element_reference(len));
        self.code.close();
    }

    fn array(&mut self, len: usize) {
        let fields: Vec<(String, String)> = if len <= BLOCK {
            (0..len).map(|i| ("T".to_owned(), format!("item{i}"))).collect()
        } else {
            self.parts(len, "T").into_iter().zip(["blocks", "tail"].map(str::to_owned)).collect()
        };
        self.code.blank();
        self.code
            .docs(&[&format!("An array of length {len} that is held inline, and copied whole.")]);
        let interface = "global::System.Collections.Generic.IReadOnlyList<T>";
        self.code.open(format!("public struct Array{len}<T> : {interface}"));
        fields.iter().for_each(|(ty, name)| self.code.statement(format!("internal {ty} {name}")));
        if len > 0 {
            let params =
                Text::list("(", fields.iter().map(|(ty, name)| format!("{ty} {name}")), ")");
            let access = if len <= BLOCK { "public" } else { "internal" };
            self.code.blank();
            self.code.open(format!("{access} Array{len}{params}"));
            fields
                .iter()
                .for_each(|(_, name)| self.code.statement(format!("this.{name} = {name}")));
            self.code.close();
        }
        self.code.blank();
        self.code.statement(format!("public readonly int Length => {len}"));
        self.code.blank();
        self.code.open("public T this[int index]");
        self.code.verbatim(INLINE);
        self.code.open("readonly get => index switch");
        for (pattern, element) in elements(len, |index| format!("[{index}]")) {
            self.code.line(format!("{pattern} => {element},"));
        }
        self.code.line(format!("_ => {OUT_OF_RANGE},"));
        self.code.close_with(";");
        self.code.statement("set => this.At(index) = value");
        self.code.close();
        self.code.blank();
        self.filled(len, &fields);
        self.code.blank();
        self.code.verbatim(MEMBERS.replace("ArrayN", &format!("Array{len}")));
        self.code.close();
    }

    /// `Filled`, for the array that has these types and names of fields.
    fn filled(&mut self, len: usize, fields: &[(String, String)]) {
        let parts = fields.iter().map(|(ty, name)| match name.as_str() {
            "blocks" => format!("{ty}.Filled(Array{BLOCK}<T>.Filled(value))"),
            "tail" => format!("{ty}.Filled(value)"),
            _ => "value".to_owned(),
        });
        let array = Text::call(format!("new Array{len}<T>"), parts);
        self.code.docs(&["An array with this value in every element."]);
        self.expression_body(
            &format!("public static Array{len}<T> Filled(T value) =>"),
            array.as_ref(),
        );
    }

    /// The field that is `items[index]`, if that is an inline array and the index is known.
    pub fn element_field(&self, items: &Expr, index: &Expr) -> Option<String> {
        let is_flat = matches!(items.ty, Ty::Array(_, ..=BLOCK)) && !self.is_reference(&items.ty);
        index.as_size().filter(|_| is_flat).map(|index| format!(".item{index}"))
    }

    fn element_reference(&mut self, len: usize) {
        self.code.blank();
        self.code.verbatim(INLINE);
        self.code
            .open(format!("public static ref T At<T>(this ref Array{len}<T> array, int index)"));
        self.code.open("switch (index)");
        for (pattern, element) in elements(len, |index| format!(".At({index})")) {
            self.code.statement(format!("case {pattern}: return ref array.{element}"));
        }
        self.code.statement(format!("default: {OUT_OF_RANGE}"));
        self.code.close();
        self.code.close();
    }
}

/// The arms of a switch on `index`: each pattern, and the path to its element. `at` spells the
/// indexing of a block.
fn elements(len: usize, at: fn(&str) -> String) -> Vec<(String, String)> {
    if len <= BLOCK {
        return (0..len).map(|i| (i.to_string(), format!("item{i}"))).collect();
    }
    let whole = len - len % BLOCK;
    let [block, within] = ["/", "%"].map(|op| at(&format!("index {op} {BLOCK}")));
    let blocks = (format!(">= 0 and < {whole}"), format!("blocks{block}{within}"));
    let tail = (len > whole).then(|| (format!(">= {whole} and < {len}"), format!("tail{within}")));
    [blocks].into_iter().chain(tail).collect()
}
