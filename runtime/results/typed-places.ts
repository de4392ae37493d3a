// Turns a compiled result type into places. Each is made when a value first reaches it, and then kept.
import type { CompiledResult, ResultType, ResultTypeRef } from "../compiled/format.js";
import { entryOf } from "../json/maps.js";
import type { JsonSchema } from "../json/schema.js";
import { resolve } from "../json/schema-queries.js";
import { getOwn, isPlain } from "../json/values.js";
import { ANY, type Branches, chooseBranches, type Expand, isUnknown, othersOf, takes } from "./branches.js";
import { type Items, type Layout, type Place, UNKNOWN } from "./place.js";

const ANY_OBJECT: ResultType = { type: "object" };

const SCALARS = ["string", "number", "integer", "boolean"];

const allowsKey = (names: JsonSchema | undefined, key: string): boolean =>
  names?.anyOf?.some((each) => allowsKey(each, key)) ??
  names?.enum?.includes(key) ??
  (!names?.pattern || new RegExp(names.pattern, "u").test(key));

/** Gives the place of the result itself, or `undefined` where its type is `void`. */
export function typedPlace({ returns = {}, resultTypes = [returns] }: CompiledResult): Place | undefined {
  const expansions = new Map<ResultTypeRef, ResultType[]>();
  const ids = new Map<ResultType, number>();
  const places = new Map<string, Place>();
  const keyOf = (types: ResultType[]): string => types.map((type) => entryOf(ids, type, () => ids.size)).join();

  const expand: Expand = (ref) =>
    entryOf(expansions, ref, () => {
      const typeAt = (each: ResultTypeRef): ResultType =>
        typeof each === "number" ? (resultTypes[each] as ResultType) : each.$ref ? resolve(each.$ref, returns) : each;
      const reached = new Set([typeAt(ref)]);
      for (const type of reached) for (const each of type.$ref ? [type] : (type.anyOf ?? [])) reached.add(typeAt(each));
      return [...reached].filter((type) => !type.anyOf && !type.$ref);
    });

  /** The place that several branches each give a value, if enough of them give it one. */
  function agree({ isExact }: Branches, refs: (ResultTypeRef | undefined)[]): Place | undefined {
    const given = refs.filter((ref) => ref !== undefined);
    if (given.length < (isExact ? 1 : refs.length)) return undefined;
    const types = [...new Set(given.flatMap(expand))];
    return entryOf(places, keyOf(types), () => createPlace(types));
  }

  function createItems(branches: Branches): Items {
    const at = (index: number): Place | undefined =>
      agree(
        branches,
        branches.types.map(({ prefixItems, items = ANY, maxItems = Infinity }) =>
          index < maxItems ? (prefixItems?.[index] ?? items) : undefined,
        ),
      );
    const length = Math.max(...branches.types.map(({ prefixItems, maxItems }) => maxItems ?? prefixItems?.length ?? 0));
    return { prefix: Array.from({ length }, (_, index) => at(index) ?? []).flat(), rest: at(length) };
  }

  /** `suspects` are the types that the object may have. A key that is private in one of them is never sent. */
  function createLayout(branches: Branches, suspects: ResultType[], isInstance: boolean): Layout | undefined {
    const { types } = branches;
    const hidden = new Set(suspects.flatMap((type) => type.hidden ?? []));
    function refIn(type: ResultType, key: string | undefined): ResultTypeRef | undefined {
      const others = othersOf(type);
      // Any instance passes for a `Record<string, any>`, which says no more about its private fields than `any` does.
      const isBlind = others !== undefined && isInstance && !type.class && expand(others).some(isUnknown);
      if (key === undefined) return isBlind ? undefined : others;
      return getOwn(type.properties, key) ?? (allowsKey(type.propertyNames, key) ? refIn(type, undefined) : undefined);
    }
    const placeAt = (key?: string): Place | undefined =>
      agree(
        branches,
        types.map((type) => refIn(type, key)),
      );
    const keys = new Set(types.flatMap(({ properties = {} }) => Object.keys(properties)));
    const declared = new Map([...keys].map((key) => [key, hidden.has(key) ? undefined : placeAt(key)]));
    const others = placeAt();
    if (!others && types.every(({ properties }) => !properties)) return undefined;
    const hasKeyRules = types.some((type) => type.propertyNames);
    return {
      fields: [...declared].flatMap(([key, place]) => (place ? { key, place } : [])),
      hidden,
      needsCopy: false,
      placeOf: (key) => declared.get(key) ?? (hidden.has(key) ? undefined : hasKeyRules ? placeAt(key) : others),
    };
  }

  function createPlace(types: ResultType[]): Place {
    const lists = types.filter((type) => takes(type, "array"));
    const objects = types.filter((type) => takes(type, "object"));
    const hasUnknown = types.some(isUnknown);
    if (hasUnknown && lists.length + objects.length === 0) return UNKNOWN;
    const hasRivals = hasUnknown || objects.length > 1;
    const layouts = new Map<string, Layout | undefined>();
    const itemLists = new Map<string, Items>();

    function itemsOf(list: readonly unknown[]): Items | undefined {
      if (lists.length === 0) return hasUnknown ? UNKNOWN.itemsOf(list) : undefined;
      const chosen = lists.length > 1 ? chooseBranches(list, lists, expand).types : lists;
      // The items are matched again one by one, so a list that fits no branch loses nothing here.
      return entryOf(itemLists, keyOf(chosen), () => createItems({ types: chosen, isExact: true }));
    }

    function layoutOf(object: object, isMap = false): Layout | undefined {
      if (objects.length === 0) return hasUnknown ? UNKNOWN.layoutOf(object) : undefined;
      const isInstance = !isPlain(object);
      const ofItsKind = hasRivals ? objects.filter((type) => (type.class === "Map") === isMap) : [];
      const candidates = ofItsKind.length > 0 ? ofItsKind : objects;
      const nearest = hasRivals ? chooseBranches(object, candidates, expand) : { types: objects, isExact: true };
      const branches = hasUnknown && !nearest.isExact ? { types: [ANY_OBJECT], isExact: false } : nearest;
      const { types: chosen, isExact } = branches;
      return entryOf(layouts, `${isInstance}${isExact}${keyOf(chosen)}`, () =>
        createLayout(branches, isExact ? chosen : objects, isInstance),
      );
    }

    // Most places have one type, and then every list and every object gets the same answer.
    const isUniform = !hasRivals && objects.every((type) => othersOf(type) === undefined);
    let onlyItems: Items | undefined;
    const place: Place = {
      itemsOf(list) {
        if (lists.length > 1) return itemsOf(list);
        onlyItems ??= itemsOf(list);
        return onlyItems;
      },
      layoutOf(object, isMap) {
        if (!isUniform) return layoutOf(object, isMap);
        place.onlyLayout ??= layoutOf(object);
        return place.onlyLayout;
      },
      onlyLayout: undefined,
      takesOnlyObjects:
        objects.length > 0 && !hasUnknown && !types.some((type) => SCALARS.some((kind) => takes(type, kind))),
      takesIterators: lists.length > 0,
    };
    return place;
  }

  return resultTypes.length > 0 ? agree({ types: [], isExact: true }, [resultTypes.length - 1]) : undefined;
}
