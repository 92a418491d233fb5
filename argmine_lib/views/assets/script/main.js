// Starts the page. Parts are drawn in the order in which they are started.

import { addressedView } from "./address.js";
import { startBar } from "./bar.js";
import { startClaims } from "./claims.js";
import { startCutter } from "./cutter.js";
import { startEditor } from "./editor.js";
import { startExchanges } from "./exchanges.js";
import { startKeeping } from "./keeping.js";
import { startMarking } from "./marking.js";
import { followAddress, startNavigation } from "./navigation.js";
import { startPanel } from "./panel.js";
import { startSearch } from "./search.js";
import { update } from "./store.js";
import { startTimeline } from "./timeline.js";
import { startTranscript } from "./transcript.js";

startKeeping();
update(addressedView());
startBar();
startTimeline();
startClaims();
startExchanges();
startTranscript();
startSearch();
startPanel();
startEditor();
startCutter();
startMarking();
startNavigation();
addEventListener("beforeprint", () => update({ printing: true }));
addEventListener("afterprint", () => update({ printing: false }));
followAddress();
