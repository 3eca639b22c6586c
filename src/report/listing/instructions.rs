//! The comment at the end of an instruction's line. It begins as DXC's does, so that patterns carry over.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use crate::diagnostic::{limits, printable};
use crate::dxil::operations::DxilOp;
use crate::front::code::{Action, OperationCall, Records, opcode_number, signature_of};
use crate::ir::debug::{DebugKind, Holds};
use crate::ir::{Body, GlobalId, Instruction, InstructionId, MetadataId, MetadataNode, Program, ValueId};
use crate::shader::{Shader, SignatureElement};

/// `DW_OP_bit_piece`, with which a value is given as part of a variable.
const BIT_PIECE: u64 = 0x9D;

pub struct InstructionComments<'p> {
    program: &'p Program,
    records: Option<Records<'p>>,
    /// By signature and ID.
    elements: FxHashMap<(usize, u64), &'p SignatureElement>,
}

impl<'p> InstructionComments<'p> {
    /// With a `shader`, handles and signature elements get their names.
    pub fn new(program: &'p Program, shader: Option<&'p Shader>) -> Self {
        let signatures = shader.and_then(Shader::sole_entry).into_iter().flat_map(|entry| entry.signatures.all());
        let elements = signatures.zip(0..).flat_map(|(all, n)| all.iter().map(move |it| ((n, it.id.into()), it)));
        Self { program, records: shader.map(|shader| Records::new(program, shader)), elements: elements.collect() }
    }

    /// Appends the comment, if the instruction has one.
    pub fn write(&self, function: GlobalId, id: InstructionId, out: &mut String) {
        let Some(body) = self.program[function].body() else { return };
        let instruction = &body[id];
        if let Some(location) = instruction.location
            && self.variable(instruction, out).is_none()
        {
            self.location(location, out);
        }
        match OperationCall::of(self.program, instruction) {
            Some(call) => {
                out.extend(["  ; ", call.op.name(), "(", call.op.class().operand_names, ")"]);
                self.resource(body, call, out).or_else(|| self.element(call, out));
            }
            None => _ = opcode_number(self.program, instruction).map(|it| write!(out, "  ; unknown operation {it}")),
        }
    }

    fn resource(&self, body: &Body, call: OperationCall, out: &mut String) -> Option<()> {
        match Action::of(self.program, body, call)? {
            Action::Annotate { properties, .. } => _ = write!(out, "  resource: {properties}"),
            creation => {
                let name = Some(self.records.as_ref()?.find(creation)?.source_name()).filter(|it| !it.is_empty())?;
                out.extend(["  name: ", &printable(&name)]);
            }
        }
        Some(())
    }

    /// Such as `TEXCOORD1.x`.
    fn element(&self, call: OperationCall, out: &mut String) -> Option<()> {
        let number = |position| self.program.unsigned(call.argument(position)?);
        // A domain shader's inputs are the hull shader's outputs, but a hull shader reads its own.
        let signature = if call.op == DxilOp::LoadOutputControlPoint { 1 } else { signature_of(call.op)? };
        let element = self.elements.get(&(signature, number(1)?))?;
        out.extend(["  element: ", &printable(&element.semantic)]);
        match number(2).and_then(|row| element.indices.get(usize::try_from(row).ok()?)) {
            Some(&index) => out.push_str(itoa::Buffer::new().format(index)),
            None => out.push_str("[]"),
        }
        out.push_str([".x", ".y", ".z", ".w"].get(usize::try_from(number(3)?).ok()?)?);
        Some(())
    }

    fn location(&self, location: MetadataId, out: &mut String) {
        if let Some(&[line @ (1..), column]) = self.debug_node(location, DebugKind::DILocation).map(|it| &*it.numbers) {
            out.extend([" ; line:", itoa::Buffer::new().format(line), " col:", itoa::Buffer::new().format(column)]);
        }
    }

    /// For a debug intrinsic, the variable that it describes.
    fn variable(&self, instruction: &Instruction, out: &mut String) -> Option<()> {
        let &[.., ValueId::Metadata(variable), ValueId::Metadata(expression)] = instruction.op.arguments() else {
            return None;
        };
        let variable = self.debug_node(variable, DebugKind::DILocalVariable)?;
        out.extend([" ; var:\"", &printable(&self.name(variable)), "\""]);
        match self.debug_node(expression, DebugKind::DIExpression).map(|it| &*it.numbers) {
            Some([]) => out.push_str(" !DIExpression()"),
            Some([BIT_PIECE, offset, size]) => _ = write!(out, " !DIExpression(DW_OP_bit_piece, {offset}, {size})"),
            _ => {}
        }
        let outer = |node: &&MetadataNode| self.program.metadata.node(field(node, "scope")?);
        let mut scopes = std::iter::successors(Some(variable), outer).take(limits::NESTING);
        if let Some(function) = scopes.find(|scope| scope.debug == Some(DebugKind::DISubprogram)) {
            out.extend([" func:\"", &printable(&self.name(function)), "\""]);
        }
        Some(())
    }

    fn debug_node(&self, id: MetadataId, kind: DebugKind) -> Option<&'p MetadataNode> {
        self.program.metadata.node(id).filter(|node| node.debug == Some(kind))
    }

    fn name(&self, node: &MetadataNode) -> std::borrow::Cow<'p, str> {
        String::from_utf8_lossy(field(node, "name").and_then(|it| self.program.metadata.as_string(it)).unwrap_or(b""))
    }
}

fn field(node: &MetadataNode, name: &str) -> Option<MetadataId> {
    match node.debug?.fields().iter().find(|field| field.name == name)?.holds {
        Holds::Node(operand) | Holds::Text(operand) => *node.operands.get(operand)?,
        Holds::Number(..) => None,
    }
}
