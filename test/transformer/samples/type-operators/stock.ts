export interface Item {
  count: number;
  parts?: Item[];
}
