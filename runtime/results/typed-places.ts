// Turns a compiled result type into places. Each is made when a value first reaches it, and then kept.
import type { Codec } from "../compiled/codec.js";
import type { CompiledResult, ResultType, ResultTypeRef, ToJsonOwner } from "../compiled/format.js";
import { entryOf } from "../json/maps.js";
import type { JsonSchema } from "../json/schema.js";
import { ANY_VALUE, othersOf, resolve } from "../json/schema-queries.js";
import { getOwn, isPlain, type PlainObject } from "../json/values.js";
import {
  allOf,
  type Branches,
  chooseBranches,
  type Expand,
  findTag,
  isUnknown,
  requiredOf,
  takes,
} from "./branches.js";
import { isError, read, tagOf } from "./built-ins.js";
import { isData } from "./data.js";
import { type Encoding, type Items, type KeyLayout, toLayout, UNTYPED, type ValuePlace } from "./place.js";

const ANY_OBJECT: ResultType = { type: "object" };

const SCALARS = ["string", "number", "integer", "boolean"];

const NOT_INFERRED = "the inferred return type lacks it. Write a return type, with or without it.";
const NO_BRANCH = "the value fits no one branch of its union. Return one that does.";

const INCOMPLETE = "no type says how to send it. Return it as plain data, or give its toJSON a return type.";

/** What the type `Error` is compiled to. */
const isErrorType = ({ properties = {} }: ResultType): boolean => `${Object.keys(properties)}` === "name";

const allowsKey = (names: JsonSchema | undefined, key: string): boolean =>
  names?.anyOf?.some((each) => allowsKey(each, key)) ??
  names?.enum?.includes(key) ??
  (!names?.pattern || new RegExp(names.pattern, "u").test(key));

/** Narrows the layout of what an instance's `toJSON` gave, since that may be a copy of all its fields. */
function withoutCopied(layout: KeyLayout, instance: object, owners: ToJsonOwner[], reason?: string): KeyLayout {
  const isPrivate = (key: string): boolean => owners.some(({ hidden }) => hidden.includes(key));
  const fields = layout.fields.filter(({ key }) => !isPrivate(key));
  // A base class's `toJSON` cannot have been meant to show the fields that a subclass adds.
  const isInherited = !isPlain(instance) && "toJSON" in Object.getPrototypeOf(Object.getPrototypeOf(instance));
  const isDeclared = (key: string): boolean => owners.some((owner) => owner.fields?.includes(key) ?? true);
  const isAdded = (key: string): boolean => isInherited && Object.hasOwn(instance, key) && !isDeclared(key);
  return toLayout(fields, {
    placeOf: (key) => (isPrivate(key) || isAdded(key) ? undefined : layout.rules.placeOf(key)),
    reasonFor: (key) => (isPrivate(key) ? undefined : reason),
    required: layout.rules.required,
  });
}

/** Gives the place of the result itself, whose type must not be `void`. */
export function typedPlace(
  { returns = {}, resultTypes = [returns], inferred }: CompiledResult,
  codecs: readonly Codec[] = [],
): ValuePlace {
  const expansions = new Map<ResultTypeRef, ResultType[]>();
  const ids = new Map<ResultType, number>();
  const places = new Map<string, ValuePlace>();
  const keyOf = (types: ResultType[]): string => types.map((type) => entryOf(ids, type, () => ids.size)).join();
  const usualReason = inferred && NOT_INFERRED;

  const expand: Expand = (ref) =>
    entryOf(expansions, ref, () => {
      const typeAt = (each: ResultTypeRef): ResultType =>
        typeof each === "number" ? (resultTypes[each] as ResultType) : each.$ref ? resolve(each.$ref, returns) : each;
      const reached = new Set([typeAt(ref)]);
      for (const type of reached) for (const each of type.$ref ? [type] : (type.anyOf ?? [])) reached.add(typeAt(each));
      return [...reached].filter((type) => type.toJsonOf || !(type.anyOf || type.$ref));
    });

  /** The place that several branches each give a value, if enough of them give it one. */
  function agree(refs: (ResultTypeRef | undefined)[], needsAll = false): ValuePlace | undefined {
    const given = refs.filter((ref) => ref !== undefined);
    if (given.length < (needsAll ? refs.length : 1)) return undefined;
    const types = [...new Set(given.flatMap(expand))];
    // Where the branch is in doubt, so is all that the branches differ in further down.
    const isInDoubt = needsAll && !types.every(isUnknown) && given.some((ref) => expand(ref).length < types.length);
    const known = isInDoubt ? types.filter((type) => !isUnknown(type)) : types;
    return entryOf(places, `${isInDoubt}${keyOf(known)}`, () => createPlace(known, isInDoubt));
  }

  /** The items are matched again one by one, so a list that fits no branch loses nothing here. */
  function createItems(lists: ResultType[], isInDoubt: boolean): Items {
    const at = (index: number): ValuePlace | undefined =>
      agree(
        lists.map(({ prefixItems, items = ANY_VALUE, maxItems = Infinity }) =>
          index < maxItems ? (prefixItems?.[index] ?? items) : undefined,
        ),
        isInDoubt,
      );
    const length = Math.max(...lists.map(({ prefixItems, maxItems }) => maxItems ?? prefixItems?.length ?? 0));
    const least = Math.min(...lists.map(({ minItems = 0 }) => minItems));
    return { prefix: Array.from({ length }, (_, index) => at(index) ?? []).flat(), rest: at(length), least };
  }

  function createLayout({ types, isExact, suspects }: Branches, isInstance: boolean): KeyLayout | undefined {
    const hidden = new Set(suspects.flatMap((type) => type.hidden ?? []));
    /** Without a key, it gives the type of every undeclared one. */
    function refIn(type: ResultType, key?: string): ResultTypeRef | undefined {
      if (key !== undefined)
        return getOwn(type.properties, key) ?? (allowsKey(type.propertyNames, key) ? refIn(type) : undefined);
      const others = othersOf(type);
      // Any instance passes for a `Record<string, any>`, which says no more about its private fields than `any` does.
      return others !== undefined && isInstance && !type.class && expand(others).some(isUnknown) ? undefined : others;
    }
    function placeAt(key?: string): ValuePlace | undefined {
      const refs = types.map((type) => refIn(type, key));
      return agree(refs, !isExact);
    }
    const keys = new Set(types.flatMap(({ properties = {} }) => Object.keys(properties)));
    const declared = new Map([...keys].map((key) => [key, hidden.has(key) ? undefined : placeAt(key)]));
    const others = placeAt();
    if (!others && types.every(({ properties }) => !properties)) return undefined;
    const hasKeyRules = types.some((type) => type.propertyNames);
    const isIncomplete = types.some((type) => type.incomplete);
    const reason = !isExact ? NO_BRANCH : isIncomplete ? INCOMPLETE : usualReason;
    // In format 2, a class also requires its methods.
    const required = types.map((type) => requiredOf(type).filter((key) => keys.has(key)));
    const isSuspected = (key: string): boolean =>
      suspects.some(({ properties }) => getOwn(properties, key) !== undefined);
    const fields = [...declared].flatMap(([key, place]) => (place ? { key, place } : []));
    return toLayout(fields, {
      placeOf: (key) => (hidden.has(key) ? undefined : hasKeyRules ? placeAt(key) : others),
      required,
      isInexact: !isExact,
      isOfToJson: isIncomplete,
      // Nobody misses a private field, unless it is public in another branch.
      reasonFor: (key) => (declared.has(key) || isSuspected(key) ? NO_BRANCH : hidden.has(key) ? undefined : reason),
    });
  }

  function createPlace(types: ResultType[], isInDoubt: boolean): ValuePlace {
    const lists = types.filter((type) => takes(type, "array"));
    const coded = types.filter((type) => type.encoded !== undefined);
    const objects = types.filter((type) => takes(type, "object") && !coded.includes(type));
    const owners = types.flatMap((type) => type.toJsonOf ?? []);
    const hasUnknown = types.some(isUnknown);
    if (hasUnknown && lists.length + objects.length + owners.length + coded.length === 0) return UNTYPED;
    const hasRivals = hasUnknown || objects.length > 1;
    const layouts = new Map<string | ResultType, KeyLayout | undefined>();
    const tag = objects.length > 1 && !hasUnknown && !isInDoubt ? findTag(objects, expand) : undefined;
    const itemLists = new Map<string, Items>();

    function branchesOf(object: object, original: object): Branches {
      if (!hasRivals) return allOf(objects);
      if (isInDoubt) return { ...allOf(objects), isExact: false };
      // An error's message may hold anything, so it is sent only if no branch is `Error` itself.
      const asError = isError(original) ? objects.filter(isErrorType) : [];
      if (asError.length > 0) return allOf(asError);
      const ofItsKind = objects.filter((type) => (type.class === "Map") === (tagOf(original) === "Map"));
      const nearest = chooseBranches(object, ofItsKind.length > 0 ? ofItsKind : objects, expand);
      return hasUnknown && !nearest.isExact ? { ...nearest, types: [ANY_OBJECT] } : nearest;
    }

    function matchLayout(object: object, original: object): KeyLayout | undefined {
      if (objects.length === 0) return hasUnknown ? UNTYPED.layoutOf(object, original) : undefined;
      // Most unions have a discriminant, which settles the branch at once.
      const tagged = tag?.branches.get(read(object as PlainObject, tag.key));
      if (tagged && isPlain(object)) return entryOf(layouts, tagged, () => createLayout(allOf([tagged]), false));
      const branches = tagged ? allOf([tagged]) : branchesOf(object, original);
      if (branches.types[0] === ANY_OBJECT && !isData(object, original)) return undefined;
      const isInstance = !isPlain(object);
      const key = `${isInstance}${branches.isExact}${keyOf(branches.types)} ${keyOf(branches.suspects)}`;
      return entryOf(layouts, key, () => createLayout(branches, isInstance));
    }

    function codecFor(value: object): Encoding | undefined {
      if (lists.length > 0 && Array.isArray(value)) return undefined;
      const rivals = [...coded, ...objects];
      const [type, ...others] = rivals.length > 1 ? chooseBranches(value, rivals, expand).types : coded;
      // A value that fits another branch as well is taken for that, and a date or the like has none of these members.
      if (type?.encoded === undefined || others.some((other) => other.codec !== type.codec)) return undefined;
      if (!(type.methods ?? requiredOf(type)).every((key) => key in value)) return undefined;
      const codec = codecs[type.codec as number];
      return { encode: (instance) => codec?.encode?.(instance as never), place: agree([type.encoded]) as ValuePlace };
    }

    const isUniform = !hasRivals && owners.length === 0 && objects.every((type) => othersOf(type) === undefined);
    return {
      itemsOf(list) {
        if (lists.length === 0) return hasUnknown ? UNTYPED.itemsOf(list) : undefined;
        const chosen = lists.length > 1 && !isInDoubt ? chooseBranches(list, lists, expand).types : lists;
        const items = entryOf(itemLists, keyOf(chosen), () => createItems(chosen, isInDoubt));
        if (lists.length === 1) this.onlyItems = items;
        return items;
      },
      layoutOf(object, original = object) {
        const layout = this.onlyLayout ?? matchLayout(object, original);
        if (isUniform) this.onlyLayout = layout;
        return layout && owners.length > 0 ? withoutCopied(layout, original, owners, usualReason) : layout;
      },
      takesOnlyObjects:
        objects.length > 0 && !hasUnknown && !types.some((type) => SCALARS.some((kind) => takes(type, kind))),
      takesIterables: lists.length > 0,
      needsValue:
        types.length > 0 && !hasUnknown && !types.some((type) => takes(type, "null") || type.enum?.includes(null)),
      codecFor: coded.length > 0 ? codecFor : undefined,
    };
  }

  return agree([resultTypes.length - 1]) as ValuePlace;
}
