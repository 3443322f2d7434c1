// Cuts a lesson into slides: where its slide blocks say, or else at each block, with the prose as the speaker's notes.
import type { Block, Click, FigureBlock, Lesson } from "./blocks.ts";

export interface Slide {
  id?: string;
  /** That of the heading which it is the first to follow, in a lesson that marks out no slides. */
  anchor?: string;
  /** This and the notes are HTML. */
  title: string;
  notes: string;
  minutes?: number;
  blocks: Block[];
}

export const isDeck = ({ blocks }: Lesson) => blocks.some(({ kind }) => kind === "slide");

const titleIn = (blocks: Block[]) => blocks.flatMap((block) => ("title" in block && block.title) || [])[0];

function markedOut(blocks: Block[]): Slide[] {
  const slides: Slide[] = [{ title: "", notes: "", blocks: [] }];
  for (const block of blocks) {
    if (block.kind === "slide") slides.push({ ...block, title: block.title ?? "", blocks: [] });
    else slides.at(-1)?.blocks.push(block);
  }
  return slides.map((slide) => ({ ...slide, title: slide.title || (titleIn(slide.blocks) ?? "") }));
}

/** A heading's section, with its prose cut apart from the headings. */
function sectionsOf(blocks: Block[]): { title: string; anchor: string; blocks: Block[] }[] {
  const sections = [{ title: "", anchor: "", blocks: [] as Block[] }];
  for (const block of blocks.filter(({ kind }) => kind !== "code")) {
    if (block.kind !== "prose") sections.at(-1)?.blocks.push(block);
    else
      for (const part of block.html.split(/^(?=<h2)/m)) {
        const [heading = "", anchor = "", title] = part.match(/^<h2(?: data-anchor="([^"]*)")?>(.*?)<\/h2>/s) ?? [];
        const html = part.slice(heading.length);
        if (title !== undefined) sections.push({ title, anchor, blocks: [] });
        if (html.trim()) sections.at(-1)?.blocks.push({ ...block, html });
      }
  }
  return sections;
}

function byBlock(all: Block[]): Slide[] {
  const slides: Slide[] = [{ title: "", notes: "", blocks: [] }];
  for (const [index, { title, anchor, blocks }] of sectionsOf(all).entries()) {
    if (index > 0 && blocks.every(({ kind }) => kind === "prose")) {
      slides.push({ title, anchor, notes: "", blocks });
      continue;
    }
    let notes = "";
    const first = slides.length;
    for (const block of blocks) {
      const last = slides.at(-1) as Slide;
      if (block.kind === "prose") notes += block.html;
      else if (last.blocks.some((other) => other.kind === "prediction" && other.figure === block))
        last.blocks.push(block);
      else {
        slides.push({
          id: block.id,
          anchor: slides.length === first ? anchor : undefined,
          title: titleIn([block]) ?? title,
          notes,
          blocks: [block],
        });
        notes = "";
      }
    }
    (slides.at(-1) as Slide).notes += notes;
  }
  return slides;
}

/** The first is the cover, which holds whatever comes before the others. */
export const slidesOf = (lesson: Lesson) => (isDeck(lesson) ? markedOut : byBlock)(lesson.blocks);

/** Whether a link to a heading or a block leads to this slide. */
export function holds(slide: Slide, anchor: string): boolean {
  const prose = [slide.notes, ...slide.blocks.map((block) => (block.kind === "prose" ? block.html : ""))];
  const names = [slide.anchor, slide.id, ...slide.blocks.map(({ id }) => id)];
  return names.includes(anchor) || prose.some((html) => html.includes(`data-anchor="${anchor}"`));
}

export const minutesOf = (slides: Slide[]) => slides.reduce((sum, { minutes = 0 }) => sum + minutes, 0);

const phasesIn = (block: Block) =>
  block.kind === "algorithm" ? block.lines.filter(({ phases }) => phases.length > 0).length : 0;

/** The figure that a slide shows. A derivation needs the whole width, and only reads its figure's numbers. */
export function figureOn({ blocks }: Slide): FigureBlock | undefined {
  if (blocks.some(({ kind }) => kind === "derivation")) return undefined;
  const own = blocks.find((block) => block.kind === "figure");
  const follows = (block: Block) =>
    block.kind === "prediction" || phasesIn(block) > 0 || (block.kind === "exercise" && block.marking.type === "goal");
  return own ?? blocks.flatMap((block) => (follows(block) && "figure" in block && block.figure) || [])[0];
}

/** Unless its figure has clicks of its own, an algorithm is stepped twice through its phases. */
export function clicksOn(slide: Slide): Click[] {
  const figure = figureOn(slide);
  if (figure?.clicks.length && slide.blocks.includes(figure)) return figure.clicks;
  return Array(figure ? 2 * Math.max(...slide.blocks.map(phasesIn)) : 0).fill({ type: "step", times: 1 });
}
