import { problems } from "../diagnostics/catalogue.js";
import { invalid, type ObjectShape } from "../shape.js";

/** Leaves the `@internal` properties out, so that the decoder refuses them. An index signature would let them back in. */
export function withoutInternals(object: ObjectShape): ObjectShape {
  if (!object.properties.some(({ isInternal }) => isInternal)) return object;
  const properties = object.properties.flatMap((property) => {
    if (!property.isInternal) return property;
    return property.optional && !object.rest
      ? []
      : { ...property, shape: invalid(problems.hiddenButRequired(property.name)) };
  });
  const internals = object.properties.flatMap(({ name, isInternal }) => (isInternal ? name : []));
  return { ...object, properties, internals: [...(object.internals ?? []), ...internals] };
}
