import { mount } from 'svelte';
import './ui/tokens.css';
import './ui/base.css';
import { connectionSettled } from './api/client.ts';
import App from './App.svelte';
import { ignoreSecondClicks } from './shell/double-clicks.ts';
import { logUncaughtFaults } from './shell/log-faults.ts';
import { settings, workspace } from './state/index.ts';

logUncaughtFaults();
ignoreSecondClicks();

// The first requests leave before anything is drawn, so the host answers them meanwhile.
void settings.stored.refresh();
void workspace.start();
void connectionSettled.then(() => mount(App, { target: document.body }));
