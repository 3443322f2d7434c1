// The introduction and the notes of each demo.
import type { DemoName } from "./demos.ts";

interface DemoText {
  tab: string;
  title: string;
  lede: string;
  /** The label of the button that starts each of the preset's `fullSize` runs. */
  fullSize?: string[];
  /** The body of a note is HTML, because it may hold formulas. */
  notes: [heading: string, body: string][];
}

export const demoText: Record<DemoName, DemoText> = {
  digits: {
    tab: "Digits",
    title: "Rebuild noisy digits from a few codes",
    lede: "The machine sees only the noisy pictures. It invents a few codes, and a set of hidden bits for each picture that says which codes to switch on.",
    notes: [
      [
        "Reading the formulas",
        `${tex`x_{nd}`} is pixel ${tex`d`} of picture ${tex`n`}, ${tex`z_{nl}`} is that picture’s hidden bit for code ${tex`l`}, and ${tex`u_{ld}`} is the code’s own pixel. The logistic function ${tex`\sigma`} turns their combination ${tex`f`} into a chance, and ${tex`\lambda`} says how sharp it is. Gibbs sampling redraws one bit at a time from its probability given all the others: reset, and press “One bit” to watch.`,
      ],
      [
        "Things to try",
        "The codes are rarely the seven bars, because bars that always light together can merge at no cost. With the minimal kind, choose “Worn digits” or “Random bars”, whose bars also light apart, and the seven bars themselves appear. Then switch the search off and change the seed: a plain chain usually sticks. Codes that vote must also describe the dark background, so they mix bars even with the search.",
      ],
      [
        "Where this differs from Rukat’s slides",
        "The search is ours. Its moves are not Markov steps, so they never count as samples. The slides give no update for λ; we sample it, along with how often each code is used.",
      ],
    ],
  },
  features: {
    tab: "Four features",
    title: "Grow features one at a time",
    lede: "Four hidden shapes tilt the odds of these pixels, too faintly to see. EM adds one feature, settles, and adds the next. The likelihood tells when to stop.",
    notes: [
      [
        "Reading the formulas",
        `A picture ${tex`x`} has hidden bits ${tex`s`}, one for each of ${tex`n`} features. At pixel ${tex`j`}, feature ${tex`i`} adds its weight ${tex`w_{ij}`} to the bias ${tex`a_j`}, and ${tex`\sigma`} turns the sum into a chance. The prior is fixed: it charges ${tex`g`} for each step up in ${tex`m_s`}, the number of the highest feature that is on. The joint likelihood scores each picture together with its best hidden bits.`,
      ],
      [
        "Things to try",
        "The log-likelihood peaks at four features, as in Fig. 2 of the paper: later ones fit noise and cost more than they explain. Lower g and reset, and the peak sharpens; raise it, and a rarely used feature costs so little that the peak vanishes. Then choose the paper’s growth rule and try a few seeds: it often mixes the shapes or finds them in the wrong order.",
      ],
      [
        "Where this differs from the paper",
        "By default a new feature starts along the main direction of what is still unexplained, and features may be flipped or swapped to suit the prior. The M-step uses Newton’s method, and a weak Gaussian prior (the ridge) keeps the weights finite. The paper’s own choices are in the controls.",
      ],
    ],
  },
  denoising: {
    tab: "Denoising",
    title: "Restore what the noise destroyed",
    lede: "Noise differs from picture to picture, but strokes repeat. A machine with only a few codes can keep the strokes and has no room for the noise.",
    notes: [
      [
        "How it works",
        "A Hamming Machine trains on the noisy pictures alone. The clean ones only score it: each error is the share of pixels, over the rows, on the wrong side of one half. A restored picture is the posterior mean, so a pixel between dark and light is one that the machine is unsure of.",
      ],
      [
        "Things to try",
        "Raise the noise until you cannot read the digits, and see whether the machine still can. At 50% nothing is left to find. On the pad, erase half a bar of the 5, or cover all of it, and it comes back. Cover the gap at its lower left, which is all that tells a 5 from a 6, and the machine hedges.",
      ],
      [
        "Where this differs from Rukat’s slides",
        "A search runs before the sampling, since a plain chain often sticks. Missing pixels are our addition: they drop out of the likelihood.",
      ],
    ],
  },
  handwriting: {
    tab: "Handwriting",
    title: "Learn from real handwriting",
    lede: "The Hierarchical Feature Model trains on MNIST digits, reduced to 12×12 bits. Coarse features come first, and each later one adds detail.",
    fullSize: ["Run it at the paper’s full size", "The same by Monte Carlo EM"],
    notes: [
      [
        "Reading the curves",
        "The held-out figures use digits that the model never trains on. The joint scores each digit with its best hidden bits, and the marginal sums over all of them. Both are exact while every state can be tried; beyond that limit they are approximate, and drawn hollow.",
      ],
      [
        "Things to try",
        "The paper’s full size is 31 features on all 60,000 rows, and takes a few minutes. Monte Carlo EM, with a learned prior, takes seconds. Or train on 200 rows, and watch the held-out curves fall behind. Raise g, even in the middle of a run, and the model leans on its first few features. With many rows and features, “Auto” times your GPU, if you have one, and uses it where it is quicker; the line under the panels says what is in use.",
      ],
      [
        "Where this differs from the paper",
        "The paper does not say how it reduced MNIST. We crop to the central 24×24 pixels, sum 2×2 blocks, and light those that reach 400. The growth rule, the Newton M-step and the ridge are ours too. To save time, a fit of more than eight features only roughs out the sizes before its last, so the curves step up a little at the end.",
      ],
    ],
  },
  which: {
    tab: "Which model?",
    title: "Which model suits this data?",
    lede: "Every model sits the same test: learn from some rows, then guess hidden cells of the others. The smallest one that guesses as well as any wins.",
    notes: [
      [
        "Why not the likelihood?",
        "On its own training rows a larger model always looks better, and the models do not even report the same kind of likelihood. A guess for a hidden cell of an unseen row means the same for all of them. The score is the mean log probability given to the true value: a coin scores −0.693, and certainty 0.",
      ],
      [
        "How it saves time",
        "Small sizes come first. A size is doubled while that could still win, and the gaps round the best are filled in. Only candidates that could still win are tried on every fold. Each core of your machine fits one at a time, and the result does not depend on how many there are.",
      ],
      [
        "What the winner does not tell you",
        "It guesses best, which need not make it the easiest to read, or true. Another seed deals other folds, and may favour a close rival. The error bars allow for the choice of rows, but not for the luck of a fit.",
      ],
    ],
  },
  lab: {
    tab: "Lab",
    title: "Any model, any data",
    lede: "Every model and method of the two sources, on pictures, tables and a network. Choose a pair, watch it learn, then look closer.",
    notes: [
      [
        "Hamming Machines",
        "Give “Upper layers” a size, such as 6 or “6, 3”, and each further layer explains the hidden bits beneath it. Switch the search off to see what a scheme does on its own: with it on, layers are always added one at a time. The joint scheme takes at most 12 codes in a layer and 20 in two neighbours.",
      ],
      [
        "Hierarchical features, and the RBM",
        "Hard and soft EM add one feature at a time. “All at once” fixes the states and only deals them out again, which scales to 100 features on all of Fashion-MNIST. The restricted Boltzmann machine learns its own prior instead: train it on MNIST 28×28, then draw a letter on the pad.",
      ],
      [
        "Where this differs from the sources",
        "Soft and Monte Carlo EM, noise rates for each column, the HFM as a Hamming Machine’s top prior, several chains and choosing a size are ours. The slides’ list of priors is lost: the binomial one is our definition, and in step-exp we read q as a code’s size over its target. Large assignments are solved in blocks.",
      ],
    ],
  },
};
