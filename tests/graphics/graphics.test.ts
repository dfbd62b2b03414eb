// One process for all of these, so that the applets are compiled once.
import "./large_cases.ts";
import "./parts_cases.ts";
import "./picture_cases.ts";
import "./sound_cases.ts";
