/** Which shop a tile is: its awning, its floor, and the goods in its windows. */

/** @import { GoodsName } from "./goods.js" */
/** @typedef {"tiles" | "planks" | "carpet" | "ice" | "stone"} Paving */
/** @typedef {[awning: string, paving: Paving, ...goods: GoodsName[]]} Shop */

// None is a hero's colour.
const [BERRY, BLUE, TEAL, COCOA, ROSE] = ["#b04a5e", "#4670b4", "#35888c", "#96654a", "#b8688e"];

/** @type {Record<string, Shop>} By the ids of the tiles that are this shop. */
const SHOPS = {
  "concourse atrium grand-hall fountain crossroads": [TEAL, "tiles", "fountain", "bag"],
  "main-doors mezzanine balcony side-street": [BLUE, "stone", "bag", "balloon"],
  "treasury bank": [TEAL, "tiles", "coins", "key"],
  "jeweller goldsmith": [BERRY, "carpet", "necklace", "coins"],
  pawnbroker: [COCOA, "planks", "coins", "clock"],
  bakery: [COCOA, "tiles", "loaf", "cake"],
  "clock-tower clockmaker watchmaker": [BLUE, "planks", "clock", "key"],
  "cloakroom outfitter": [ROSE, "carpet", "shirt", "hat"],
  "blacksmith ironmonger": [COCOA, "stone", "anvil", "flame"],
  "armoury guard-room": [BLUE, "stone", "helmet", "key"],
  "pet-shop": [TEAL, "planks", "paw", "fish"],
  "ice-rink": [BLUE, "ice", "skate", "snowflake"],
  cinema: [BERRY, "carpet", "popcorn", "reel"],
  "florist herbalist roof-garden": [TEAL, "stone", "flower", "palm"],
  "sports-hall": [BLUE, "planks", "ball", "shirt"],
  "magic-shop": [BERRY, "carpet", "hat", "wand"],
  "fortune-teller": [ROSE, "carpet", "moon", "wand"],
  arcade: [ROSE, "tiles", "joystick", "coins"],
  "music-shop": [BERRY, "planks", "note"],
  gallery: [TEAL, "planks", "painting"],
  "auction-house": [COCOA, "carpet", "gavel", "painting"],
  "apothecary perfumery": [ROSE, "tiles", "scent", "flower"],
  "tram-stop": [TEAL, "stone", "tram", "clock"],
  "loading-bay": [COCOA, "stone", "crate"],
  "car-park taxi-rank": [BLUE, "stone", "car"],
  "fire-stairs": [BERRY, "stone", "flame"],
  "tea-room": [ROSE, "tiles", "cup", "cake"],
  observatory: [BLUE, "carpet", "telescope", "moon"],
  bookshop: [COCOA, "planks", "books"],
  "food-court": [BERRY, "tiles", "burger", "cup"],
  greengrocer: [TEAL, "planks", "carrot", "apple"],
  boathouse: [BLUE, "planks", "boat", "fish"],
  "toy-shop": [BERRY, "tiles", "teddy", "car"],
  nursery: [ROSE, "carpet", "balloon", "teddy"],
};

/** @param {string} id A tile whose id names no shop gets one by chance, and always the same. */
export function shopOf(id) {
  const shops = Object.entries(SHOPS);
  const chance = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0);
  const [, [awning, paving, ...goods]] =
    shops.find(([ids]) => ids.split(" ").includes(id)) ?? shops[chance % shops.length];
  return { awning, paving, goods };
}
