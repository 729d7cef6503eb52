//! What a value means, in a form that two versions of its type have in common.
//!
//! The generator knows which field is which, whatever was renamed or moved, and gives each an id.
//! So this file judges a value with no help from the schema.

#[derive(Debug)]
pub enum Tree {
    Leaf(String),
    List(Vec<Tree>),
    /// The entries of a map or a set, which two versions may sort differently.
    Unordered(Vec<Tree>),
    Record {
        id: usize,
        tag: u8,
        is_other: bool,
        members: Vec<Member>,
    },
}

#[derive(Debug)]
pub struct Member {
    pub id: usize,
    pub value: Tree,
    /// Whether it has the value of a field that was not sent.
    pub is_absent: bool,
}

impl Tree {
    /// Whether a reader that got `read` has understood a writer that sent `self`.
    pub fn is_read_as(&self, read: &Self) -> bool {
        match (self, read) {
            (Self::Leaf(a), Self::Leaf(b)) => a == b,
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_read_as(b))
            }
            (Self::Unordered(a), Self::Unordered(b)) => {
                a.len() == b.len() && a.iter().all(|a| b.iter().any(|b| a.is_read_as(b)))
            }
            (
                Self::Record { id, tag, is_other, members },
                Self::Record {
                    id: read_id,
                    tag: read_tag,
                    is_other: is_read_as_other,
                    members: read,
                },
            ) => match (is_other, is_read_as_other) {
                (false, true) => tag == read_tag,
                (true, false) => {
                    tag == read_tag && members.len() == 1 && read.iter().all(|it| it.is_absent)
                }
                _ => {
                    id == read_id
                        && read.iter().all(|read| {
                            match members.iter().find(|it| it.id == read.id) {
                                Some(written) => written.value.is_read_as(&read.value),
                                None => read.is_absent,
                            }
                        })
                }
            },
            _ => false,
        }
    }
}
