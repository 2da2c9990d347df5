import { mount } from 'svelte';
import './ui/tokens.css';
import './ui/base.css';
import App from './App.svelte';
import { logUncaughtFaults } from './shell/log-faults.ts';

logUncaughtFaults();
mount(App, { target: document.body });
