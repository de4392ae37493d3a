import type { Driver } from "../drivers/driver.js";
import type { Entry } from "../harness/compiled.js";

export async function connect({ tools, driver, driverName }: Entry): Promise<Driver> {
  const [built, drivers] = await Promise.all([import(tools), import(driver)]);
  return drivers[driverName](built.tools);
}
