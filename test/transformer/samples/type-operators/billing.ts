export interface Item {
  price: number;
  parent?: Item;
}
