/** The colours of the scene. `styles/page.css` gives the page the same ones. */
export const PALETTE = {
  sky: "#10151f",
  level: "#273246",
  wall: "#66758f",
  backdrop: "#1a2231",
  bodies: ["#eef1f6", "#7fa2ee", "#e9cf9a", "#b7a8e6"],
  sensor: "#f5c451",
  joint: "#e07bff",
  overlap: "#ff3347",
  cut: "#35e0c2",
} as const;
