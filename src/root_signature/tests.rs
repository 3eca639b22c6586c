use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::diagnostic::Span;
use crate::diagnostic::cursor::Cursor;
use crate::dxil::ResourceClass;

fn choice<T: Numbered + std::fmt::Debug + 'static>() -> impl Strategy<Value = T> {
    select(Vec::from_iter(T::all()))
}

fn data_flags() -> impl Strategy<Value = DescriptorFlags> {
    select(&[0, 2, 4, 8][..]).prop_map(DescriptorFlags::from_bits_retain)
}

/// Ranges of one class, which stay valid in any space.
fn table() -> impl Strategy<Value = ParameterKind> {
    let range = (0..99u32, 1..9u32, prop_oneof![Just(Range::APPEND), 0..99u32], data_flags());
    (choice::<ResourceClass>(), prop::collection::vec(range, 0..4), any::<bool>()).prop_map(
        |(class, ranges, is_open)| {
            let last = ranges.len().wrapping_sub(1);
            let range = |(n, (register, count, offset, flags))| Range {
                count: if is_open && n == last { Range::UNBOUNDED } else { count },
                offset,
                flags: if class == ResourceClass::Sampler { DescriptorFlags::DESCRIPTORS_VOLATILE } else { flags },
                ..Range::new(class, register, 0)
            };
            ParameterKind::Table(ranges.into_iter().enumerate().map(range).collect())
        },
    )
}

fn parameter() -> impl Strategy<Value = Parameter> {
    let constants = any::<[u32; 2]>().prop_map(|[register, count]| Constants { register, space: 0, count });
    let descriptor = (2..5u32, any::<u32>(), data_flags()).prop_map(|(ty, register, flags)| Descriptor {
        flags,
        ..Descriptor::new(DescriptorType::from_repr(ty).unwrap(), register, 0)
    });
    let kind = prop_oneof![
        table(),
        constants.prop_map(ParameterKind::Constants),
        descriptor.prop_map(ParameterKind::Descriptor)
    ];
    (kind, choice()).prop_map(|(kind, visibility)| Parameter::new(kind, visibility))
}

fn sampler() -> impl Strategy<Value = StaticSampler> {
    let finite = || prop_oneof![Just(f32::MAX), Just(f32::MIN), any::<f32>()];
    let sampling = (choice(), [choice(), choice(), choice()], -16.0..15.99f32, 0..=16u32, choice(), choice());
    (sampling, finite(), finite(), any::<u32>(), choice(), prop_oneof![Just(0), 0..4u32]).prop_map(
        |(sampling, min_lod, max_lod, register, visibility, flags)| {
            let (filter, address, mip_lod_bias, max_anisotropy, comparison, border) = sampling;
            let comparison = if comparison == Comparison::None { Comparison::Never } else { comparison };
            let (flags, space, span) = (SamplerFlags::from_bits_retain(flags), 0, Span::default());
            StaticSampler {
                register,
                space,
                visibility,
                filter,
                address,
                mip_lod_bias,
                max_anisotropy,
                comparison,
                border,
                min_lod,
                max_lod,
                flags,
                span,
            }
        },
    )
}

/// Gives each thing a space of its own, so that none overlap.
fn spread(signature: &mut RootSignature) {
    let in_parameters = signature.parameters.iter_mut().flat_map(|parameter| match &mut parameter.kind {
        ParameterKind::Table(ranges) => ranges.iter_mut().map(|it| &mut it.space).collect(),
        ParameterKind::Constants(it) => vec![&mut it.space],
        ParameterKind::Descriptor(it) => vec![&mut it.space],
    });
    in_parameters
        .chain(signature.samplers.iter_mut().map(|it| &mut it.space))
        .zip(0..)
        .for_each(|(space, n)| *space = n);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn text_and_bytes_give_it_back(
        version in choice::<RootVersion>(),
        flags in any::<u32>().prop_map(RootFlags::from_bits_truncate),
        parameters in prop::collection::vec(parameter(), 0..5),
        mut samplers in prop::collection::vec(sampler(), 0..3),
    ) {
        samplers.retain(|it| it.first_version() <= version);
        let mut signature = RootSignature { flags, parameters, samplers, ..RootSignature::default() }.with_version(version);
        spread(&mut signature);
        let bytes = signature.write();
        let read = RootSignature::read_valid(Cursor::new(&bytes, 0)).unwrap();
        prop_assert_eq!(read.elements(), signature.elements());
        for text in [read.to_string(), read.elements().join(",")] {
            prop_assert_eq!(&RootSignature::from_text(&text, None, Some(version)).unwrap().write(), &bytes, "{}", text);
        }
    }
}
