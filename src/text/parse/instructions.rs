//! Builds instructions.

use super::items::attributes;
use super::values::{attachment, operand, ty, value};
use super::{Node, Parser, Rule, short_cuts, skip_space};
use crate::diagnostic::{Result, Span};
use crate::ir::name::unquote;
use crate::ir::{Attribute, Flags, Name, Opcode, Operation, Predicate, Type};
use crate::text::{Instruction, Statement};

impl<'a> Parser<'a> {
    /// The statement at the start of `span`, which runs to the end of a body.
    pub fn statement(&self, span: Span) -> Result<Statement<'a>> {
        let code = &self.text.code[..span.end()];
        if let Some((window, line_end)) = short_cuts::line_window(code, span.start()) {
            let mut memo = self.memo.borrow_mut();
            memo.shape.set(&code.as_bytes()[..window.end()], window.start());
            if let Some(node) = memo.parse(Rule::statement).map(|parse| Node::new(parse, &self.text))
                && node.span().end() <= line_end
                && skip_space(&code[..line_end], node.span().end()) == line_end
            {
                return statement(node);
            }
        }
        self.read(Rule::statement, span, statement)
    }
}

fn statement<'a>(node: Node<'_, 'a>) -> Result<Statement<'a>> {
    Ok(match node.rule() {
        Rule::instruction => Statement::Instruction(Instruction {
            span: node.span(),
            result: Some(node.child(0))
                .filter(|it| it.rule() == Rule::local_name)
                .map(|it| Name::from_token(it.text())),
            operation: operation(node)?,
            attachments: node.all(Rule::attachment).map(attachment).collect::<Result<_>>()?,
        }),
        Rule::label_definition => {
            let spelling = &node.text()[..node.text().len() - 1];
            let name = match spelling.parse() {
                Ok(number) => Name::Number(number),
                Err(_) if spelling.starts_with('"') => Name::Text(unquote(spelling)),
                Err(_) => Name::new(spelling),
            };
            Statement::Label(name, node.span())
        }
        _ => Statement::Other(node.span()),
    })
}

/// Builds an `instruction` or an `expression`.
pub fn operation<'a>(node: Node<'_, 'a>) -> Result<Operation<'a>> {
    use Rule::*;
    let mut built = Operation::default();
    let is_result = |part: &Node| part.rule() == local_name;
    for part in node.children().skip_while(is_result) {
        match part.rule() {
            call_op | binary_op | load_op | memory_op | member_op | address_op | cast_op | compare_op | listing_op
            | alloca_op | phi_op | return_op | switch_op | bare_op => {
                built.opcode = part.text().parse::<Opcode>().expect("the grammar lists opcodes only");
            }
            modifier | ordering | tail_marker => modify(&mut built, part),
            leading_attributes if part.children().next().is_some() => leading(&mut built, attributes(part)),
            call_attributes => built.attributes.function = attributes(part),
            Rule::ty => built.ty = self::ty(part)?,
            Rule::operand | argument => {
                built
                    .attributes
                    .values
                    .extend(part.find(parameter_attributes).map(|it| (built.operands.len(), attributes(it))));
                built.operands.push(self::operand(part)?);
            }
            callee => {
                built.operands.reserve(node.all(argument).count() + 1);
                built.operands.push(self::value(part.child(0), Type::PTR)?);
            }
            incoming => built
                .operands
                .extend([self::value(part.child(0), built.ty.clone())?, self::value(part.child(1), Type::Label)?]),
            count => built.indices.push(part.number()?),
            address_space => built.indices.push(part.child(0).number()?),
            alignment => built.alignment = Some(part.child(0).number()?).filter(|&bytes| bytes != 0),
            // Convergence tokens only restrain an optimizer.
            bundles if !part.text().contains("\"convergencectrl\"") || part.text().contains(',') => {
                built.attributes.unknown = Some(part.span())
            }
            Rule::attachment | leading_attributes | no_value | bundles => {}
            // The second operand of a binary operation, which has the type of the first.
            _ => built.operands.push(self::value(part, built.operands[0].ty.clone())?),
        }
    }
    Ok(built)
}

fn modify(operation: &mut Operation, modifier: Node) {
    let word = modifier.text();
    let predicate = match operation.opcode {
        Opcode::ICmp => word.parse().ok().map(Predicate::Int),
        Opcode::FCmp => word.parse().ok().map(Predicate::Float),
        _ => None,
    };
    if predicate.is_some() && operation.predicate.is_none() {
        operation.predicate = predicate;
    } else if let Some(flag) = Flags::from_keyword(word) {
        operation.flags |= flag;
    } else if let (Ok(ordering), Some(free)) = (word.parse(), operation.orderings.iter_mut().find(|it| it.is_none())) {
        *free = Some(ordering);
    } else if let (Ok(update), Opcode::AtomicRmw, None) = (word.parse(), operation.opcode, operation.update) {
        operation.update = Some(update);
    } else if word.starts_with("syncscope") {
        // LLVM 3.7 has two scopes, and any other is within the wider one.
        operation.flags.set(Flags::SINGLETHREAD, word.contains("\"singlethread\""));
    } else {
        operation.attributes.unknown = Some(modifier.span());
    }
}

/// Sorts what stands before a call's type into its flags, its convention and its result's attributes.
fn leading<'a>(operation: &mut Operation<'a>, mut attributes: Vec<Attribute<'a>>) {
    attributes.retain(|attribute| {
        let flag = attribute.keyword().and_then(Flags::from_keyword);
        let convention = flag.is_none().then(|| attribute.convention()).flatten();
        operation.flags |= flag.unwrap_or_default();
        operation.convention = convention.unwrap_or(operation.convention);
        flag.is_none() && convention.is_none()
    });
    operation.attributes.values.extend((!attributes.is_empty()).then_some((0, attributes)));
}
