/** The rows of the list that the Agents screen shows. */
export const rowsOf = (page) =>
  page.getByRole('list', { name: /^Hooks of / }).getByRole('listitem');

export const idsOf = (page) => rowsOf(page).locator('.id');

export const rowOf = (page, id) =>
  rowsOf(page).filter({ has: page.getByText(id, { exact: true }) });

export const handleOf = (page, id) => page.getByRole('button', { name: `Reorder ${id},` });

/** Picks a row up with the mouse and holds it over the row at `position`, counted from 1. */
export async function holdAt(page, id, position) {
  const handle = await handleOf(page, id).boundingBox();
  const target = await rowsOf(page)
    .nth(position - 1)
    .boundingBox();
  const x = handle.x + handle.width / 2;
  await page.mouse.move(x, handle.y + handle.height / 2);
  await page.mouse.down();
  await page.mouse.move(x, target.y + target.height / 2, { steps: 4 });
}
