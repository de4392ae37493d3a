// A user cannot edit an installed package's type, and `Omit` does not reach into it. So the parts of one that have no
// JSON form are left out wherever a value is whole without them, as Stripe's `unit_amount_decimal?: Decimal` is.
import { problems } from "../../diagnostics/catalogue.js";
import { isThirdParty, type Place } from "../../diagnostics/report.js";
import { invalid, type ObjectShape, type Property, type Shape, unwrap } from "../../shape.js";
import { partsOf, rewrite, shapesIn } from "../../shape-graph.js";

const NO_JSON_FORM = [
  problems.noJsonForm(""),
  problems.classWithBehaviour("", ""),
  problems.misplacedContext(""),
  problems.inexpressible("", ""),
].map(({ code }) => code);

export const hasNoJsonForm = (shape: Shape): boolean =>
  shape.kind === "invalid" && NO_JSON_FORM.includes(shape.problem.code);

const isInPackage = ({ place }: { place?: Place }): boolean => place !== undefined && isThirdParty(place);

/** An index signature would let a property back in, unchecked. */
const canLeaveOut = (property: Property, { rest }: ObjectShape): boolean =>
  property.optional && !rest && isInPackage(property);

/** The shapes that have no JSON form, or that cannot do without a part which has none. */
function findUnwritable(root: Shape): Set<Shape> {
  const shapes = [...shapesIn(root)].reverse();
  const found = new Set(shapes.filter(hasNoJsonForm));
  const isFound = (shape: Shape | undefined): boolean => found.has(shape as Shape);
  function needsFound(shape: Shape): boolean {
    // With only `null` left of it, a model could erase a value but never set one.
    if (shape.kind === "union" && isInPackage(shape))
      return (
        shape.members.some(isFound) && shape.members.every((each) => isFound(each) || unwrap(each).kind === "null")
      );
    if (shape.kind !== "object" || shape.rest) return partsOf(shape).some(isFound);
    return shape.properties.some((property) => isFound(property.shape) && !canLeaveOut(property, shape));
  }
  // Types can be recursive, so this goes on until nothing more is found.
  for (let size = 0; size < found.size; ) {
    size = found.size;
    for (const shape of shapes) if (needsFound(shape)) found.add(shape);
  }
  return found;
}

/** The parts that cannot be left out stay, to be reported. */
export function withoutUnwritableParts(root: Shape): Shape {
  const unwritable = findUnwritable(root);
  if (unwritable.size === 0) return root;
  return rewrite(root, (shape) => {
    if (shape.kind === "union" && isInPackage(shape) && !unwritable.has(shape))
      return { ...shape, members: shape.members.filter((member) => !unwritable.has(member)) };
    if (shape.kind !== "object") return shape;
    // Octokit's parameters take any key, and have `baseUrl` and `request` among them.
    const stuck =
      shape.rest && shape.properties.find((each) => unwritable.has(each.shape) && each.optional && isInPackage(each));
    if (stuck) return invalid(problems.openInstalledType(stuck.name));
    const isKept = (property: Property): boolean => !(unwritable.has(property.shape) && canLeaveOut(property, shape));
    return { ...shape, properties: shape.properties.filter(isKept) };
  });
}
