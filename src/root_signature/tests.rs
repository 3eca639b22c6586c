use proptest::prelude::*;

use super::*;
use crate::diagnostic::cursor::Cursor;
use crate::dxil::ResourceClass;

fn record<R: Record>(words: &[u32], version: u32) -> R {
    let mut record = R::default();
    record.words(version).zip(words).for_each(|(word, value)| *word = *value);
    record
}

fn parameter(choice: usize, words: &[u32], version: u32) -> Parameter {
    let kind = match choice {
        0 => ParameterKind::Constants(record(words, version)),
        1..4 => ParameterKind::Descriptor(
            [ResourceClass::CBuffer, ResourceClass::Srv, ResourceClass::Uav][choice - 1],
            record(words, version),
        ),
        _ => ParameterKind::Table(words.chunks(6).take(choice - 4).map(|words| record(words, version)).collect()),
    };
    Parameter { visibility: words[0], kind, span: Span::default() }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn reading_undoes_writing(
        version in V1_0..=V1_2,
        flags: u32,
        parameters in prop::collection::vec((0..8usize, any::<[u32; 18]>()), 0..5),
        samplers in prop::collection::vec(any::<[u32; 14]>(), 0..3),
    ) {
        let parameters = parameters.iter().map(|(choice, words)| parameter(*choice, words, version)).collect();
        let samplers = samplers.iter().map(|words| record(words, version)).collect();
        let written = RootSignature { version, flags, parameters, samplers, span: Span::default() };
        let bytes = written.write();
        let read = RootSignature::read(Cursor::new(&bytes, 0)).unwrap();
        prop_assert_eq!((read.elements(), read.write()), (written.elements(), bytes));
    }
}
