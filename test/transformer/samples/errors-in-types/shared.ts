export interface Shared {
  sku: string;
  onChange?: (sku: string) => void;
}
