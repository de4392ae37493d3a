const BASE = 25;
export const PAGE_SIZE = BASE;
